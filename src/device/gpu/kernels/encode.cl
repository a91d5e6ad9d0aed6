// The formulas are those of plan/encoding.h. The host defines SOFT_CLIP, DITHER and METERED; `extra`
// holds the meters.

INLINE Real soften(Real x) {
  if (fabs(x) <= REAL(0.95)) return x;
  return copysign(REAL(0.95) + REAL(0.05) * tanh(10 * (fabs(x) - REAL(0.95))), x);
}

INLINE bool clips(Real x) {
  if (SOFT_CLIP) return fabs(x) > 1;
  return !FLOAT_SAMPLES &&
         (x * FULL_SCALE >= FULL_SCALE - REAL(0.5) || x * FULL_SCALE < -FULL_SCALE - REAL(0.5));
}

INLINE Value quantise(Real x, Long frame, int line) {
#if FLOAT_SAMPLES
  return (Value)x;
#else
  const int highest = (int)((1u << (SAMPLE_BITS - 1)) - 1);
  const int value = SATURATED_INT(x * FULL_SCALE + (DITHER ? dither(frame, line) : 0));
  return value > highest ? highest : value < -highest - 1 ? -highest - 1 : value;
#endif
}

// Lanes that lie `lines_across` apart share a line, and the first of them reports for all.
INLINE void report(Meter own, LOCAL Meter* shared_meters, GLOBAL Meter* meter, int lines_across) {
  shared_meters[LANE] = own;
  SYNC_GROUP();
  if (LANE < lines_across) {
    for (int other = LANE + lines_across; other < LANES; other += lines_across) {
      own.peak_bits = max(own.peak_bits, shared_meters[other].peak_bits);
      own.clipped += shared_meters[other].clipped;
    }
    ATOMIC_MAX(&meter->peak_bits, own.peak_bits);
    ATOMIC_ADD(&meter->clipped, own.clipped);
  }
}

KERNEL(LANES) void encode(PARAMETERS(Real, Sample, Real, Meter)) {
  const Walk walk = walk_of(job);
  const Real gain = REAL_FROM_BITS(job.gain_bits);
  Meter meter = {0, 0};
  for (Long frame = walk.first; frame < walk.end; frame += walk.step) {
    const Real x = holds(job.input, frame) ? gain * input[element_of(job.input, walk.line, frame)] : 0;
    meter.peak_bits = max(meter.peak_bits, BITS_OF_FLOAT((float)x) & 0x7FFFFFFFu);
    meter.clipped += clips(x);
    write_sample(output, element_of(job.output, walk.line, frame),
                 quantise(SOFT_CLIP ? soften(x) : x, frame, walk.line));
  }
#if METERED
  LOCAL_ARRAY(Meter, meters, LANES);
  report(meter, meters, extra + walk.line, job.lines_across);
#endif
}
