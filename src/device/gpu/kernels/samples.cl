// Samples in memory. The host defines SAMPLE_BITS and FLOAT_SAMPLES.

#if FLOAT_SAMPLES && SAMPLE_BITS == 64
typedef double Sample;
#elif FLOAT_SAMPLES
typedef float Sample;
#elif SAMPLE_BITS == 32
typedef int Sample;
#elif SAMPLE_BITS == 16
typedef short Sample;
#else
typedef unsigned char Sample;
#endif

#if FLOAT_SAMPLES
typedef Sample Value;
#define FULL_SCALE REAL(1.0)
#else
typedef int Value;
#define FULL_SCALE ((Real)(1u << (SAMPLE_BITS - 1)))
#endif

INLINE Value read_sample(const GLOBAL Sample* samples, Long at) {
#if SAMPLE_BITS == 24
  return samples[3 * at] + samples[3 * at + 1] * 256 + (signed char)samples[3 * at + 2] * 65536;
#else
  return samples[at];
#endif
}

INLINE void write_sample(GLOBAL Sample* samples, Long at, Value value) {
#if SAMPLE_BITS == 24
  UNROLL for (int byte = 0; byte < 3; ++byte) samples[3 * at + byte] = (Sample)(value >> 8 * byte);
#else
  samples[at] = (Sample)value;
#endif
}
