// A ColumnPass. A work-group takes TILE neighbouring columns of one block of one route, and each lane stays
// on one column. `extra` holds the twiddles. In the ring, rows lie in the order of their frequencies.

enum { LAST = STAGES - 1, TILES = COLUMNS / TILE };

INLINE int own_column(void) { return GROUP % TILES * TILE + line_of(0); }

// Where in the block the point lies that a lane holds in v[at].
INLINE int place_of(int stage, int at) {
  const int radix = radix_of(stage);
  return own_column() + butterfly_of(stage, at / radix) * COLUMNS + at % radix * (POINTS / radix * COLUMNS);
}

INLINE bool is_held(int stage, int at) {
  return at < turns_of(stage) * radix_of(stage) && !is_spare(stage, at / radix_of(stage));
}

// Only every fourth point's twiddle is looked up. From RATIO_TWIDDLES, three rows hold its ratios to the
// next.
INLINE void twiddle_rows(Complex* v, const GLOBAL Complex* twiddles, int sign) {
  const int radix = radix_of(LAST);
  Complex ratios[4], large;
  UNROLL for (int j = 1; j < 4; ++j) ratios[j] = twiddles[RATIO_TWIDDLES + (j - 1) * COLUMNS + own_column()];
  UNROLL for (int at = 0; at < turns_of(LAST) * radix; ++at) {
    const int j = at % radix, point = butterfly_of(LAST, at / radix) + j * (POINTS / radix);
    if (j % 4 == 0) large = column_twiddle(twiddles, point, own_column());
    const Complex w = j % 4 == 0 ? large : mul(large, ratios[j % 4]);
    v[at] = mul(v[at], sign == FORWARD ? w : conjugate(w));
  }
}

#if SPLITS

KERNEL(LANES) void split_columns(PARAMETERS(Real, Complex, Real, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  const int route = GROUP / TILES % job.lines, block = GROUP / TILES / job.lines;
  const Range range = range_to_load(job, block);
  const Long first = element_of(job.input, routes[route].line, start_of(job, block));

  Complex v[HELD];
  if (range.low == 0 && range.high == 2 * BLOCK_POINTS) {
    UNROLL for (int at = 0; at < HELD; ++at) {
      const Long element = first + place_of(0, at);
      v[at] = is_held(0, at) ? COMPLEX(input[element], input[element + BLOCK_POINTS]) : COMPLEX(0, 0);
    }
  } else {
    UNROLL for (int at = 0; at < HELD; ++at) {
      const int place = place_of(0, at);
      v[at].x = is_held(0, at) && includes(range, place) ? input[first + place] : 0;
      v[at].y =
          is_held(0, at) && includes(range, BLOCK_POINTS + place) ? input[first + place + BLOCK_POINTS] : 0;
    }
  }
  forward(v, memory, extra);
  twiddle_rows(v, extra, FORWARD);
  GLOBAL Complex* rows = output + block_in_ring(job.output, route, output_slot(job, block));
  UNROLL for (int at = 0; at < HELD; ++at) {
    if (is_held(LAST, at)) rows[place_of(LAST, at)] = v[at];
  }
}

#else

KERNEL(LANES) void join_columns(PARAMETERS(Complex, Real, Real, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  const int route = GROUP / TILES % job.lines, block = GROUP / TILES / job.lines;
  const GLOBAL Complex* rows = input + block_in_ring(job.input, route, input_slot(job, block));

  Complex v[HELD];
  UNROLL for (int at = 0; at < HELD; ++at) {
    v[at] = is_held(LAST, at) ? rows[place_of(LAST, at)] : COMPLEX(0, 0);
  }
  twiddle_rows(v, extra, INVERSE);
  inverse(v, memory, extra);

  const Range range = range_to_store(job, block);
  const Long first = element_of(job.output, routes[route].line, start_of(job, block));
  UNROLL for (int at = 0; at < HELD; ++at) {
    const int place = place_of(0, at);
    if (is_held(0, at) && includes(range, place)) output[first + place] = v[at].x;
    if (is_held(0, at) && includes(range, BLOCK_POINTS + place))
      output[first + place + BLOCK_POINTS] = v[at].y;
  }
}

#endif
