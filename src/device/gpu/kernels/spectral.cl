// The three spectral passes. `extra` holds the twiddles.

INLINE const GLOBAL Complex* filter_of(const GLOBAL Complex* filters, Term term, Item item) {
  return filters + (Long)term.filter * BLOCK_POINTS + item.row * POINTS + LANE;
}

#if LOAD_SAMPLES && STORE_SAMPLES

INLINE void load_early(Complex* early, const GLOBAL Complex* filter) {
  UNROLL for (int j = 0; j < EARLY_POINTS; ++j) early[j] = load_past_cache(filter + j * LANES);
}

KERNEL(LANES) void convolve(PARAMETERS(Real, Real, Complex, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS + (KEEP_IN_LOCAL ? 2 * POINTS : 0));
#if KEEP_IN_LOCAL
  LOCAL Complex* kept = (LOCAL Complex*)(memory + EXCHANGE_REALS) + LANE;
  const int stride = LANES;
#else
  Complex kept[HELD];  // What finds no registers spills to cached private memory.
  const int stride = 1;
#endif
  const Item item = item_of(job);
  const Route route = routes[item.route];

  Complex v[HELD];
  load_block(v, input, job, route.line, item);
  forward(v, memory, extra);
  UNROLL for (int j = 0; j < HELD; ++j) kept[j * stride] = v[j];

  // Part of each filter is loaded while the last one's result is finished and stored. After the last
  // filter that is wasted, but a branch would keep the loads from among the arithmetic.
  const int last = route.first_term + route.terms - 1;
  Complex early[EARLY_POINTS + 1];
  Term next = terms[route.first_term];
  load_early(early, filter_of(filters, next, item));
  for (int t = route.first_term; t <= last; ++t) {
    const Term term = next;
    next = terms[min(t + 1, last)];
    const GLOBAL Complex* filter = filter_of(filters, term, item);
    UNROLL for (int j = 0; j < HELD; ++j) {
      v[j] = mul(kept[j * stride], j < EARLY_POINTS ? early[j] : load_past_cache(filter + j * LANES));
    }
    if (t == last) fetch_later_block(input, job, route.line, item);
    inverse(v, memory, extra);
    load_early(early, filter_of(filters, next, item));
    store_block(v, output, job, term.output, item);
  }
}

#elif LOAD_SAMPLES

KERNEL(LANES) void analyse(PARAMETERS(Real, Complex, Complex, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  const Item item = item_of(job);

  Complex v[HELD];
  load_block(v, input, job, routes[item.route].line, item);
  forward(v, memory, extra);
  const Long at = first_in_ring(job.output, item.route, output_slot(job, item.block), item);
  UNROLL for (int j = 0; j < HELD; ++j) output[at + j * LANES] = v[j];
}

#else

// Terms are added in batches, so that rounding errors hardly grow with their number. A batch's sums
// need registers of their own, hence a few points at a time.
enum { BATCH_TERMS = 32, SLICE = HELD / 4 };

KERNEL(LANES) void synthesise(PARAMETERS(Complex, Real, Complex, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  const Item item = item_of(job);
  const Route route = routes[item.route];
  const int slots = (int)job.input.count, newest = input_slot(job, item.block),
            end = route.first_term + route.terms;

  Complex v[HELD];
  UNROLL for (int slice = 0; slice < HELD; slice += SLICE) {
    UNROLL for (int j = 0; j < SLICE; ++j) v[slice + j] = COMPLEX(0, 0);
    for (int batch = route.first_term; batch < end; batch += BATCH_TERMS) {
      Complex sum[SLICE];
      UNROLL for (int j = 0; j < SLICE; ++j) sum[j] = COMPLEX(0, 0);
      for (int t = batch; t < end && t < batch + BATCH_TERMS; ++t) {
        const Term term = terms[t];
        const int slot = newest - term.delay + (newest < term.delay ? slots : 0);
        const GLOBAL Complex* spectrum =
            input + first_in_ring(job.input, term.input, slot, item) + slice * LANES;
        const GLOBAL Complex* filter = filter_of(filters, term, item) + slice * LANES;
        UNROLL for (int j = 0; j < SLICE; ++j) {
          sum[j] = mul_add(spectrum[j * LANES], filter[j * LANES], sum[j]);
        }
      }
      UNROLL for (int j = 0; j < SLICE; ++j) v[slice + j] = add(v[slice + j], sum[j]);
    }
  }
  inverse(v, memory, extra);
  store_block(v, output, job, route.line, item);
}

#endif
