// The device's side of plan/image_launch.h and gpu/image_grid.h, which give the meanings; and how a result
// becomes a pixel.

typedef struct {
  Long offset, plane_stride, row_stride, column_stride, height, width;
} Planes;

typedef struct {
  Planes input, output, held, weights;
  Long planes, repeat, summaries, first_meter;
  Long across, mirrored, down, term_pitch, stored, stored_sign, column_turns, row_turns, chirp, chirp_filter,
      taps;
  Long row_indices, column_indices;
  Long scale_bits, mean_factor_bits, maximum_bits, whole_maximum;
  unsigned per_plane, per_row;
} ImageArguments;

// By PixelType.
#define PIXEL_0 unsigned char
#define PIXEL_1 signed char
#define PIXEL_2 unsigned short
#define PIXEL_3 short
#define PIXEL_4 unsigned
#define PIXEL_5 int
#define PIXEL_6 float
#define PIXEL_7 double
#define JOIN(first, second) first##second
#define PIXEL(type) JOIN(PIXEL_, type)
typedef PIXEL(INPUT_TYPE) Input;
typedef PIXEL(OUTPUT_TYPE) Output;

#define IMAGE_PARAMETERS                                                                    \
  const GLOBAL Input *input, GLOBAL Output *output, const GLOBAL Real *__restrict__ tables, \
      GLOBAL Real *scratch, GLOBAL unsigned *meters, const GLOBAL Complex *twiddles,        \
      const ImageArguments job

// The row or column that stands in for a coordinate, or -1 for zero.
INLINE int source_of(int coordinate, Long size, const GLOBAL Real* tables, Long indices) {
  return (unsigned)coordinate < (unsigned)size ? coordinate
                                               : ((const GLOBAL int*)tables)[indices + coordinate];
}

enum { SUM, LOWEST, HIGHEST, SUMMARY_REALS };

typedef struct {
  Real added, lowest, range, maximum;
  Long whole_maximum;
  float peak;  // Of what the lane has encoded.
  unsigned clipped;
} Levels;

INLINE Levels levels_of(const GLOBAL Real* scratch, ImageArguments job, unsigned plane) {
  Levels levels = {0, 0, 1, REAL_FROM_BITS(job.maximum_bits), job.whole_maximum, 0, 0};
  if (ADDS_MEAN) {
    levels.added =
        REAL_FROM_BITS(job.mean_factor_bits) * scratch[job.summaries + plane * SUMMARY_REALS + SUM];
  }
  if (STRETCHED) {
    levels.lowest = fmin(scratch[job.summaries + LOWEST], REAL(0.0));
    levels.range = scratch[job.summaries + HIGHEST] - levels.lowest;
    const Real noise = REAL_FROM_BITS(job.mean_factor_bits) * scratch[job.summaries + SUMMARY_REALS + SUM];
    if (levels.range <= fabs(noise)) levels.range = INFINITE_FLOAT;
  }
  return levels;
}

INLINE Output encode_pixel(Real value, Levels* levels) {
  if (ADDS_MEAN) value += levels->added;
  if (MAGNITUDE) value = fabs(value);
  if (STRETCHED) {
    // OpenCL's division may be a little off, and the highest value must give the maximum itself.
    const Real above = value - levels->lowest;
    value = above <= 0               ? 0
            : above >= levels->range ? levels->maximum
                                     : above / levels->range * levels->maximum;
  }
  if (METERED) {
    const bool is_held = FLOAT_OUTPUT && OUTPUT_BYTES == 4 ? isfinite((float)value) : isfinite(value);
    levels->peak = is_held ? fmax(levels->peak, fmin(fabs((float)value), 0x1.fffffep127f)) : INFINITE_FLOAT;
    levels->clipped +=
        !FLOAT_OUTPUT && (value < (Real)LOWEST_OUTPUT - REAL(0.5) || value > levels->maximum + REAL(0.5));
  }
#if FLOAT_OUTPUT
  return (Output)value;
#else
  value = fmin(fmax(value, (Real)LOWEST_OUTPUT), levels->maximum);
#if OUTPUT_BYTES < 4 && !DOUBLE_PRECISION
  // Adding 1.5 x 2^23 leaves the rounded value in the low bits, and is quicker than a conversion.
  return (Output)BITS_OF_FLOAT(value + 12582912.0f);
#else
  return (Output)min((Long)rint(value), levels->whole_maximum);
#endif
#endif
}

// A Meter is the bits of its peak, and a count.
INLINE void report(Levels levels, GLOBAL unsigned* meters, ImageArguments job, unsigned plane) {
  if (!METERED) return;
  GLOBAL unsigned* meter = meters + 2 * (job.first_meter + plane);
  ATOMIC_MAX(meter, BITS_OF_FLOAT(levels.peak));
  if (levels.clipped > 0) ATOMIC_ADD(meter + 1, levels.clipped);
}
