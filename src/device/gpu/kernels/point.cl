// A PointPass. A lane takes PATCH_ROWS pixels of one column.

KERNEL(LANES) void apply_rule(IMAGE_PARAMETERS) {
  const unsigned plane = GROUP / job.per_plane, number = GROUP % job.per_plane * LANES + LANE;
  const unsigned first_row = number / job.per_row * PATCH_ROWS, column = number % job.per_row;
  const GLOBAL Input* from =
      input + job.input.offset + plane * job.input.plane_stride + column * job.input.column_stride;
  GLOBAL Output* to =
      output + job.output.offset + plane * job.output.plane_stride + column * job.output.column_stride;
  const Real level = level_of(scratch, job, plane);

  // All the loads come first, since any store might be to the same memory.
  Real values[PATCH_ROWS], held[PATCH_ROWS], weights[PATCH_ROWS];
  UNROLL for (int i = 0; i < PATCH_ROWS; ++i) {
    const unsigned row = first_row + i;
    values[i] = held[i] = weights[i] = 0;
    if (row >= job.output.height) continue;
    if (RULE < CONSTANT) values[i] = (Real)from[row * job.input.row_stride];
    if (RULE == RESTORE) held[i] = (Real)to[row * job.output.row_stride];
    if (READS_HELD) held[i] = row_in(scratch, job.held, plane, row)[column];
    if (READS_WEIGHTS) weights[i] = row_in(scratch, job.weights, plane, row)[column];
  }
  UNROLL for (int i = 0; i < PATCH_ROWS; ++i) {
    const unsigned row = first_row + i;
    if (row >= job.output.height) continue;
    to[row * job.output.row_stride] = (Output)by_rule(values[i], held + i, weights[i], level);
    if (WRITES_HELD) row_in(scratch, job.held, plane, row)[column] = held[i];
  }
}
