// A StencilPass. A lane gives a patch of PATCH_ROWS x RUN pixels, and for each row of its window reads a
// stretch of SPAN. Each function comes in two forms, of which the `whole` one moves runs.

enum { TAPS, SOBEL_L1, SOBEL_L2 };
enum { SPAN = RUN + WINDOW_WIDTH - 1 };

typedef struct {
  const GLOBAL Input* input;  // The planes' first pixels.
  GLOBAL Output* output;
  const GLOBAL Real* tables;
  int row, column;
  int sources[SPAN];  // The stretch's columns.
  Levels levels;
} Patch;

INLINE void load_stretch(Real* values, const Patch* patch, ImageArguments job, int row, bool whole) {
  const int source = source_of(row, job.input.height, patch->tables, job.row_indices);
  const GLOBAL Input* line = patch->input + max(source, 0) * job.input.row_stride;
  if (whole) load_run(values + LEFT, line + patch->column);
  UNROLL for (int i = 0; i < SPAN; ++i) {
    if (whole && i >= LEFT && i < LEFT + RUN) continue;
    const Real value = line[max(patch->sources[i], 0) * (whole ? 1 : job.input.column_stride)];
    values[i] = (source | patch->sources[i]) < 0 ? 0 : value;
  }
}

INLINE void store_results(const Real* results, Patch* patch, ImageArguments job, int row, bool whole) {
  GLOBAL Output* line = patch->output + row * job.output.row_stride;
  if (whole) {
    Output pixels[RUN];
    UNROLL for (int i = 0; i < RUN; ++i) pixels[i] = encode_pixel(results[i], &patch->levels);
    store_run(pixels, line + patch->column);
    return;
  }
  UNROLL for (int i = 0; i < RUN; ++i) {
    if (patch->column + i < job.output.width)
      line[(patch->column + i) * job.output.column_stride] = encode_pixel(results[i], &patch->levels);
  }
}

INLINE void apply_taps(Patch* patch, const GLOBAL Real* taps, ImageArguments job, bool whole) {
  ROLLED for (int row = patch->row; row < patch->row + PATCH_ROWS && row < job.output.height; ++row) {
    Real sums[RUN];
    UNROLL for (int i = 0; i < RUN; ++i) sums[i] = -REAL(0.0);  // Which leaves even a lone -0 as it is.
    ROLLED for (int j = 0; j < WINDOW_HEIGHT; ++j) {
      Real values[SPAN];
      load_stretch(values, patch, job, row + j - UP, whole);
      UNROLL for (int tap = 0; tap < WINDOW_WIDTH; ++tap) {
        UNROLL for (int i = 0; i < RUN; ++i) sums[i] += taps[j * WINDOW_WIDTH + tap] * values[i + tap];
      }
    }
    store_results(sums, patch, job, row, whole);
  }
}

// Moves down a row: `above` and `centre` were the previous row's, and become this one's.
INLINE void sobel_row(Real* above, Real* centre, Patch* patch, ImageArguments job, int row, bool whole) {
  Real below[SPAN], smooth[SPAN], change[SPAN], results[RUN];
  load_stretch(below, patch, job, row + 1, whole);
  UNROLL for (int i = 0; i < SPAN; ++i) {
    smooth[i] = above[i] + below[i] + 2 * centre[i];
    change[i] = below[i] - above[i];
    above[i] = centre[i];
    centre[i] = below[i];
  }
  UNROLL for (int i = 0; i + 2 < SPAN; ++i) {
    const Real x = smooth[i + 2] - smooth[i], y = change[i] + change[i + 2] + 2 * change[i + 1];
    results[i] =
        REAL_FROM_BITS(job.scale_bits) * (STENCIL_KIND == SOBEL_L1 ? fabs(x) + fabs(y) : hypot(x, y));
  }
  store_results(results, patch, job, row, whole);
}

INLINE void apply_sobel(Patch* patch, ImageArguments job, bool whole) {
  Real above[SPAN], centre[SPAN];
  load_stretch(above, patch, job, patch->row - 1, whole);
  load_stretch(centre, patch, job, patch->row, whole);
  if (whole) {
    UNROLL for (int j = 0; j < PATCH_ROWS; ++j) sobel_row(above, centre, patch, job, patch->row + j, true);
  } else {
    ROLLED for (int row = patch->row; row < patch->row + PATCH_ROWS && row < job.output.height; ++row) {
      sobel_row(above, centre, patch, job, row, false);
    }
  }
}

INLINE void fill_patch(Patch* patch, ImageArguments job, bool whole) {
#if STENCIL_KIND == 0
  apply_taps(patch, patch->tables + job.taps, job, whole);
#else
  apply_sobel(patch, job, whole);
#endif
}

KERNEL(LANES) void stencil(IMAGE_PARAMETERS) {
  const unsigned plane = GROUP / job.per_plane, number = GROUP % job.per_plane * LANES + LANE;
  Patch patch;
  patch.input = input + job.input.offset + plane * job.input.plane_stride;
  patch.output = output + job.output.offset + plane * job.output.plane_stride;
  patch.tables = tables;
  patch.row = number / job.per_row * PATCH_ROWS;
  patch.column = number % job.per_row * RUN;
  if (patch.row >= job.output.height) return;
  UNROLL for (int i = 0; i < SPAN; ++i) {
    patch.sources[i] = source_of(patch.column + i - LEFT, job.input.width, tables, job.column_indices);
  }
  patch.levels = levels_of(scratch, job, plane);

  // Stand-ins are all rows, or all zero.
  const int first_row = patch.row - UP, last_row = first_row + PATCH_ROWS + WINDOW_HEIGHT - 2;
  const bool whole = has_run(job.input, patch.input, INPUT_BYTES, patch.column) &&
                     has_run(job.output, patch.output, OUTPUT_BYTES, patch.column) &&
                     patch.row + PATCH_ROWS <= job.output.height &&
                     source_of(first_row, job.input.height, tables, job.row_indices) >= 0 &&
                     source_of(last_row, job.input.height, tables, job.row_indices) >= 0;
  if (whole) {
    fill_patch(&patch, job, true);
  } else {
    fill_patch(&patch, job, false);
  }
  report(patch.levels, meters, job, plane);
}
