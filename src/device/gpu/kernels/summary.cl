// A SummaryPass, with a work-group for each row.

KERNEL(LANES) void summarise(IMAGE_PARAMETERS) {
  LOCAL_ARRAY(Real, memory, LANES * SUMMARY_REALS);
  const unsigned plane = GROUP / job.per_plane, row = GROUP % job.per_plane;
  const GLOBAL Input* line =
      input + job.input.offset + plane * job.input.plane_stride + row * job.input.row_stride;

  // Kahan's summation, since a row may be very long.
  Real sum = 0, lost = 0, lowest = line[MERGES ? LOWEST : 0], highest = line[MERGES ? HIGHEST : 0];
  for (Long column = LANE; column < job.input.width; column += LANES) {
    const GLOBAL Input* item = line + column * job.input.column_stride;
    const Real term = (Real)item[SUM] - lost, next = sum + term;
    lost = (next - sum) - term;
    sum = next;
    lowest = fmin(lowest, (Real)item[MERGES ? LOWEST : 0]);
    highest = fmax(highest, (Real)item[MERGES ? HIGHEST : 0]);
  }

  LOCAL Real* own = memory + LANE * SUMMARY_REALS;
  for (int reach = LANES / 2; reach > 0; reach /= 2) {
    if (LANE >= reach && LANE < 2 * reach) own[SUM] = sum, own[LOWEST] = lowest, own[HIGHEST] = highest;
    SYNC_GROUP();
    if (LANE < reach) {
      const LOCAL Real* other = own + reach * SUMMARY_REALS;
      sum += other[SUM];
      lowest = fmin(lowest, other[LOWEST]);
      highest = fmax(highest, other[HIGHEST]);
    }
  }
  if (LANE == 0) {
    GLOBAL Real* result =
        output + job.output.offset + plane * job.output.plane_stride + row * job.output.row_stride;
    result[SUM] = sum, result[LOWEST] = lowest, result[HIGHEST] = highest;
  }
}
