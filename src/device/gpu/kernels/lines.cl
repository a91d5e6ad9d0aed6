// A TransformPass. plan/pass.h and plan/transform_launch.h give the meanings; for each side, the host
// defines constants that begin with LOAD_ or STORE_.

enum { INTERLEAVED, SPLIT, REAL_ONLY };
enum { UNMAPPED, BOUNDED, HALF_SPECTRUM, EVEN_THEN_ODD };
enum { MOST_AXES = 6 };

typedef struct {
  Long offset, point_stride, index_stride, length, weights;
  Long axis_strides[MOST_AXES];
  Long conjugated;
} Side;

typedef struct {
  Side input, output;
  Long column_steps[MOST_AXES];
  Long columns, nyquist, filter, scale_bits;
  unsigned counts[MOST_AXES];
  unsigned lines, axes;
} LineArguments;

typedef struct {
  Long input, output, column;
  bool exists;
} Line;

INLINE Line locate(LineArguments job, int stage) {
  unsigned rest = GROUP * TILE + line_of(stage);
  Line line = {job.input.offset, job.output.offset, 0, rest < job.lines};
  if (!line.exists) rest = 0;
  UNROLL for (int axis = 0; axis < MOST_AXES; ++axis) {
    if (axis < job.axes) {
      const unsigned outer = axis + 1 < job.axes ? rest / job.counts[axis] : 0,
                     index = rest - outer * job.counts[axis];
      line.input += index * job.input.axis_strides[axis];
      line.output += index * job.output.axis_strides[axis];
      line.column += index * job.column_steps[axis];
      rest = outer;
    }
  }
  return line;
}

// The point in v[at], as the first stage takes them or the last stage gives them.
INLINE int point_at(int stage, int at) {
  return butterfly_of(stage, at / radix_of(stage)) + at % radix_of(stage) * butterflies_of(stage);
}

// The product of a factor for the column's low part, in a row of FINE_COLUMNS for each point, and one for
// its high part.
INLINE Complex column_twiddle(const GLOBAL Complex* twiddles, int point, Long column) {
  const unsigned low = (unsigned)column % FINE_COLUMNS, high = (unsigned)column / FINE_COLUMNS;
  const Complex fine = twiddles[FINE_TWIDDLES + point * FINE_COLUMNS + low];
  return COARSE_TWIDDLES == 0 ? fine : mul(fine, twiddles[COARSE_TWIDDLES + high * POINTS + point]);
}

INLINE Long element_at(Side side, int map, Long line, int point, Long index) {
  const Long element = line + point * side.point_stride;
  if (map != EVEN_THEN_ODD) return element;
  const Long moved = 2 * index < side.length ? 2 * index : 2 * (side.length - index) - 1;
  return element + (moved - index) * side.index_stride;
}

INLINE void load_line(Complex* v, const GLOBAL Real* first, const GLOBAL Real* imaginary,
                      const GLOBAL Complex* tables, const GLOBAL Complex* twiddles, LineArguments job) {
  const Line line = locate(job, 0);
  const Real sign = job.input.conjugated ? -1 : 1;
  UNROLL for (int at = 0; at < HELD; ++at) {
    v[at] = COMPLEX(0, 0);
    if (at >= turns_of(0) * radix_of(0)) continue;
    const int point = point_at(0, at);
    const Long index = point * job.columns + line.column;
    const Long element = element_at(job.input, LOAD_MAP, line.input, point, index);
    if (line.exists && (LOAD_MAP == UNMAPPED || index < job.input.length)) {
      if (LOAD_STORAGE == INTERLEAVED) v[at] = ((const GLOBAL Complex*)first)[element];
      if (LOAD_STORAGE != INTERLEAVED) v[at].x = first[element];
      if (LOAD_STORAGE == SPLIT) v[at].y = imaginary[element];
    }
  }
  // Apart from the loads above, so that all of those are in flight together.
  UNROLL for (int at = 0; at < turns_of(0) * radix_of(0); ++at) {
    const int point = point_at(0, at);
    const Long index = point * job.columns + line.column;
    v[at].y *= sign;
    if (LOAD_MAP == HALF_SPECTRUM && (index == 0 || index == job.nyquist)) v[at] = COMPLEX(v[at].x / 2, 0);
    if (LOAD_WEIGHTED) v[at] = mul(v[at], tables[job.input.weights + (index < job.input.length ? index : 0)]);
    if (LOAD_TWIDDLED) v[at] = mul(v[at], column_twiddle(twiddles, point, line.column));
  }
}

INLINE void store_line(Complex* v, GLOBAL Real* first, GLOBAL Real* imaginary, const GLOBAL Complex* tables,
                       const GLOBAL Complex* twiddles, LineArguments job, int stage) {
  const Line line = locate(job, stage);
  const Real scale = REAL_FROM_BITS(job.scale_bits), signed_scale = job.output.conjugated ? -scale : scale;
  UNROLL for (int at = 0; at < turns_of(stage) * radix_of(stage); ++at) {
    const int point = point_at(stage, at);
    const Long index = point * job.columns + line.column;
    if (STORE_TWIDDLED) v[at] = mul(v[at], column_twiddle(twiddles, point, line.column));
    if (STORE_WEIGHTED)
      v[at] = mul(v[at], tables[job.output.weights + (index < job.output.length ? index : 0)]);
  }
  UNROLL for (int at = 0; at < turns_of(stage) * radix_of(stage); ++at) {
    const int point = point_at(stage, at);
    const Long index = point * job.columns + line.column;
    const Long element = element_at(job.output, STORE_MAP, line.output, point, index);
    const Complex value = COMPLEX(v[at].x * scale, v[at].y * signed_scale);
    if (line.exists && !is_spare(stage, at / radix_of(stage)) &&
        (STORE_MAP == UNMAPPED || index < job.output.length)) {
      if (STORE_STORAGE == INTERLEAVED) ((GLOBAL Complex*)first)[element] = value;
      if (STORE_STORAGE != INTERLEAVED) first[element] = value.x;
      if (STORE_STORAGE == SPLIT) imaginary[element] = value.y;
    }
  }
}

// The input may be the output: all of a line is loaded before any of it is stored.
KERNEL(LANES) void transform_lines(const GLOBAL Real* input, GLOBAL Real* output, const GLOBAL Real* input_imaginary,
                            GLOBAL Real* output_imaginary, const GLOBAL Complex* __restrict__ tables,
                            const GLOBAL Complex* twiddles, const LineArguments job) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  const int last = STAGES - 1;
  Complex v[HELD];
  load_line(v, input, input_imaginary, tables, twiddles, job);
  descend(v, memory, twiddles);
#if FILTERED
  const GLOBAL Complex* filter = tables + job.filter + locate(job, last).column;
  UNROLL for (int at = 0; at < turns_of(last) * radix_of(last); ++at) {
    v[at] = conjugate(mul(v[at], filter[point_at(last, at) * job.columns]));
  }
  ascend(v, memory, twiddles, FORWARD);
#endif
  store_line(v, output, output_imaginary, tables, twiddles, job, FILTERED ? 0 : last);
}
