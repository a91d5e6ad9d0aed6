// A GainPass, with a lane for each bin.

KERNEL(LANES) void apply_gains(IMAGE_PARAMETERS) {
  const Long bin = (Long)GROUP * LANES + LANE, row = bin / job.input.width, column = bin % job.input.width;
  if (row >= job.input.height) return;
  const Real gain = gain_at(tables + job.across + column, tables + job.down + row, job, bin == 0);
  const Long at = row * job.input.row_stride + column * (COMPLEX_BINS ? 2 : 1);
#if COMPLEX_BINS
  GLOBAL Complex* value = (GLOBAL Complex*)(output + job.input.offset + at);
  const GLOBAL Complex* stored = (const GLOBAL Complex*)(tables + job.stored + at);
  *value = scaled(STORED_GAINS ? times_stored(*value, *stored, job) : *value, gain);
#else
  output[job.input.offset + at] *= STORED_GAINS ? gain * tables[job.stored + at] : gain;
#endif
}
