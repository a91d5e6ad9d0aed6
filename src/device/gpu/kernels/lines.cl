// A work-group's share of a TransformPass, which plan/transform_pass.h describes. For each side, the host
// defines constants that begin with LOAD_ or STORE_.

typedef struct {
  Long input, output, column;
  bool exists;
} Line;

INLINE Line locate(LineArguments job, int stage) {
  unsigned rest = job.first_line + line_of(stage);
  Line line = {job.input.offset, job.output.offset, 0, ALL_EXIST || rest < job.end_line};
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

// The functions below work on one butterfly of the first or the last stage. Its j-th point is number
// `point` + j `step` of the line.

// Only every fourth point's twiddle is looked up, as loads cost more than products here.
INLINE void apply_twiddles(Complex* v, const GLOBAL Complex* twiddles, Long column, unsigned point,
                           int radix) {
  const int step = POINTS / radix;
  Complex small[4], large;
  UNROLL for (int j = 1; j < 4; ++j) {
    if (j < radix) small[j] = column_twiddle(twiddles, j * step, column);
  }
  UNROLL for (int j = 0; j < radix; ++j) {
    if (j % 4 == 0) large = column_twiddle(twiddles, point + j * step, column);
    v[j] = mul(v[j], j % 4 == 0 ? large : mul(large, small[j % 4]));
  }
}

// By a table with an entry for each index, up to point `end`.
INLINE void apply_weights(Complex* v, const GLOBAL Complex* table, Long columns, Long column, unsigned point,
                          int radix, int end) {
  const int step = POINTS / radix;
  const GLOBAL Complex* first = table + column + point * columns;
  UNROLL for (int j = 0; j < radix; ++j) {
    v[j] = mul(v[j], j * step < end - (int)point ? first[j * step * columns] : COMPLEX(0, 0));
  }
}

// How many of the line's points lie within the signal.
INLINE int end_of(Side side, int map, Line line) {
  return !line.exists ? 0 : map == UNMAPPED ? POINTS : (int)side.whole_rows + (line.column < side.last_row);
}

INLINE Long element_at(Side side, int map, Long start, Long columns, Long column, unsigned point, int ahead) {
  const Long element = start + point * side.point_stride + ahead * side.point_stride;
  if (map != EVEN_THEN_ODD) return element;
  const Long index = (point + ahead) * columns + column, length = side.whole_rows * columns + side.last_row;
  const Long moved = 2 * index < length ? 2 * index : 2 * (length - index) - 1;
  return element + (moved - index) * side.index_stride;
}

// A narrow tile takes only part of a burst of memory, and the work-groups beside it want the rest.
INLINE Complex load_point(const GLOBAL Complex* address) {
  if (LOADS_ONCE) return LOAD_ONCE(address);
  return ACROSS_LINES && TILE * sizeof(Complex) < CACHE_LINE ? load_with_neighbours(address) : *address;
}

INLINE void store_point(Complex value, GLOBAL Complex* address) {
  if (STORES_FOR_GOOD) {
    STORE_FOR_GOOD(value, address);
  } else {
    *address = value;
  }
}

INLINE void load_line(Complex* v, const GLOBAL Real* first, const GLOBAL Real* imaginary,
                      const GLOBAL Complex* tables, const GLOBAL Complex* twiddles, LineArguments job) {
  const Line line = locate(job, 0);
  const int radix = radix_of(0), step = POINTS / radix, end = end_of(job.input, LOAD_MAP, line);
  UNROLL for (int at = 0; at < HELD; ++at) v[at] = COMPLEX(0, 0);
  UNROLL for (int at = 0; at < turns_of(0) * radix; ++at) {
    const int point = butterfly_of(0, at / radix), ahead = at % radix * step;
    const Long element = element_at(job.input, LOAD_MAP, line.input, job.columns, line.column, point, ahead);
    if (LOAD_MAP == UNMAPPED ? line.exists : ahead < end - point) {
      if (LOAD_STORAGE == INTERLEAVED) v[at] = load_point((const GLOBAL Complex*)first + element);
      if (LOAD_STORAGE != INTERLEAVED) v[at].x = first[element];
      if (LOAD_STORAGE == SPLIT) v[at].y = imaginary[element];
    }
  }
  // Apart from the loads above, so that all of those are in flight together.
  const Real sign = job.input.conjugated ? -1 : 1;
  UNROLL for (int turn = 0; turn < turns_of(0); ++turn) {
    const int point = butterfly_of(0, turn);
    Complex* own = v + turn * radix;
    UNROLL for (int j = 0; j < radix; ++j) {
      const Long index = (point + j * step) * job.columns + line.column;
      own[j].y *= sign;
      if (LOAD_MAP == HALF_SPECTRUM && (index == 0 || index == job.nyquist))
        own[j] = COMPLEX(own[j].x / 2, 0);
    }
    if (LOAD_WEIGHTED)
      apply_weights(own, tables + job.input.weights, job.columns, line.column, point, radix, end);
    if (LOAD_TWIDDLED) apply_twiddles(own, twiddles, line.column, point, radix);
  }
}

INLINE void filter_line(Complex* v, const GLOBAL Complex* filter, LineArguments job) {
  const int last = STAGES - 1, radix = radix_of(last);
  const Long column = locate(job, last).column;
  UNROLL for (int turn = 0; turn < turns_of(last); ++turn) {
    const GLOBAL Complex* first = filter + column + butterfly_of(last, turn) * job.columns;
    UNROLL for (int j = 0; j < radix; ++j) {
      v[turn * radix + j] = conjugate(mul(v[turn * radix + j], first[j * (POINTS / radix) * job.columns]));
    }
  }
}

INLINE void store_line(Complex* v, GLOBAL Real* first, GLOBAL Real* imaginary, const GLOBAL Complex* tables,
                       const GLOBAL Complex* twiddles, LineArguments job, int stage) {
  const Line line = locate(job, stage);
  const int radix = radix_of(stage), end = end_of(job.output, STORE_MAP, line);
  UNROLL for (int turn = 0; turn < turns_of(stage); ++turn) {
    const int point = butterfly_of(stage, turn);
    Complex* own = v + turn * radix;
    if (STORE_TWIDDLED) apply_twiddles(own, twiddles, line.column, point, radix);
    if (STORE_WEIGHTED)
      apply_weights(own, tables + job.output.weights, job.columns, line.column, point, radix, end);
  }
  const Real scale = REAL_FROM_BITS(job.scale_bits), signed_scale = job.output.conjugated ? -scale : scale;
  UNROLL for (int at = 0; at < turns_of(stage) * radix; ++at) {
    const int point = butterfly_of(stage, at / radix), ahead = at % radix * (POINTS / radix);
    const Long element =
        element_at(job.output, STORE_MAP, line.output, job.columns, line.column, point, ahead);
    const Long index = (point + ahead) * job.columns + line.column;
    const bool is_real = STORE_MAP == HALF_SPECTRUM && (index == 0 || index == job.nyquist);
    const Complex value = COMPLEX(v[at].x * scale, is_real ? 0 : v[at].y * signed_scale);
    if (!is_spare(stage, at / radix) && (STORE_MAP == UNMAPPED ? line.exists : ahead < end - point)) {
      if (STORE_STORAGE == INTERLEAVED) store_point(value, (GLOBAL Complex*)first + element);
      if (STORE_STORAGE != INTERLEAVED) first[element] = value.x;
      if (STORE_STORAGE == SPLIT) imaginary[element] = value.y;
    }
  }
}

// The input may be the output: all of a line is loaded before any of it is stored.
INLINE void transform_tile(const GLOBAL Real* input, GLOBAL Real* output, const GLOBAL Real* input_imaginary,
                           GLOBAL Real* output_imaginary, const GLOBAL Complex* tables,
                           const GLOBAL Complex* twiddles, LOCAL Real* memory, LineArguments job) {
  Complex v[HELD];
  load_line(v, input, input_imaginary, tables, twiddles, job);
  descend(v, memory, twiddles);
#if FILTERED
  filter_line(v, tables + job.filter, job);
  ascend(v, memory, twiddles, FORWARD);
#endif
  store_line(v, output, output_imaginary, tables, twiddles, job, FILTERED ? 0 : STAGES - 1);
}
