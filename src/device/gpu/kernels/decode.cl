KERNEL(LANES) void decode(PARAMETERS(Sample, Real, Real, int)) {
  const Walk walk = walk_of(job);
  for (Long frame = walk.first; frame < walk.end; frame += walk.step) {
    const Value value =
        holds(job.input, frame) ? read_sample(input, element_of(job.input, walk.line, frame)) : 0;
    output[element_of(job.output, walk.line, frame)] = (Real)value * (1 / FULL_SCALE);
  }
}
