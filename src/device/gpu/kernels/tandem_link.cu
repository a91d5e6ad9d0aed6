// Link number LINK of a TandemPass. In each round it has UNIT_GROUPS places, from FIRST_PLACE on.

// As constants, these fold into the addresses.
INLINE LineArguments with_unit_layout(LineArguments job) {
  const Long counts[] = {UNIT_COUNTS}, input_strides[] = {UNIT_INPUT_STRIDES},
             output_strides[] = {UNIT_OUTPUT_STRIDES}, column_steps[] = {UNIT_COLUMN_STEPS};
  UNROLL for (int axis = 0; axis < sizeof counts / sizeof(Long); ++axis) {
    job.counts[axis] = counts[axis];
    job.input.axis_strides[axis] = input_strides[axis];
    job.output.axis_strides[axis] = output_strides[axis];
    job.column_steps[axis] = column_steps[axis];
  }
  job.input.point_stride = LOAD_STRIDE;
  job.output.point_stride = STORE_STRIDE;
  if (LINK > 0) job.input.conjugated = false;
  if (LINK < LINKS - 1) job.output.conjugated = false, job.scale_bits = BITS_OF_ONE;
  return job;
}

INLINE void take_part(unsigned round, unsigned place, unsigned* counters, const Complex* tables,
                      const Complex* twiddles, Real* memory, const TandemArguments& tandem) {
  const unsigned unit = round - LINK * LAG, group = place - FIRST_PLACE;
  // No barrier waits for a lane that has left.
  if (unit >= tandem.units || LANE >= TILE * LINE_LANES) return;
  const LinkArguments& link = tandem.links[LINK];
  LineArguments job = with_unit_layout(link.lines);
  job.first_line = unit * UNIT_LINES + group * TILE;
  job.end_line = (unit + 1) * UNIT_LINES;

  if (LINK > 0) wait_for_groups(counters + unit, FIRST_PLACE);
  transform_tile(link.input, link.output, link.input_imaginary, link.output_imaginary, tables,
                 twiddles + FIRST_TWIDDLE, memory, job);
  if (LINK < LINKS - 1) count_group(counters + unit);
}
