// The three spectral passes. A work-group takes one block of one route; `extra` holds the twiddles.
// In memory, a lane's j-th point of a spectrum is at j LANES + lane.

INLINE Long spectrum_in_ring(Window ring, int line, int slot) {
  return (ring.offset + line * ring.line_stride + slot) * POINTS + LANE;
}

// The fold's twist, exp(i pi n / 2N) at n = j LANES + lane, is split: a constant for j here, and the lane's
// share inside the first stage's twiddles.
INLINE void forward(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* twiddles) {
  UNROLL for (int j = 0; j < HELD; ++j) v[j] = rotate_by(v[j], j * 32 / HELD, +1);
  descend(v, buffer, twiddles);
}

INLINE void inverse(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* twiddles) {
  ascend(v, buffer, twiddles, INVERSE);
  UNROLL for (int j = 0; j < HELD; ++j) v[j] = rotate_by(v[j], j * 32 / HELD, -1);
}

#if LOAD_SAMPLES && STORE_SAMPLES

KERNEL(LANES) void convolve(PARAMETERS(Real, Real, Complex, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS + (KEEP_IN_LOCAL ? 2 * POINTS : 0));
#if KEEP_IN_LOCAL
  LOCAL Complex* kept = (LOCAL Complex*)(memory + EXCHANGE_REALS) + LANE;
  const int stride = LANES;
#else
  Complex kept[HELD];  // What finds no registers spills to cached private memory.
  const int stride = 1;
#endif
  const Route route = routes[GROUP % job.lines];
  const int block = GROUP / job.lines;

  Complex v[HELD];
  load_block(v, input, job, route.line, block);
  forward(v, memory, extra);
  UNROLL for (int j = 0; j < HELD; ++j) kept[j * stride] = v[j];

  for (int t = route.first_term; t < route.first_term + route.terms; ++t) {
    const GLOBAL Complex* filter = filters + (Long)terms[t].filter * POINTS + LANE;
    UNROLL for (int j = 0; j < HELD; ++j) v[j] = mul(kept[j * stride], filter[j * LANES]);
    inverse(v, memory, extra);
    store_block(v, output, job, terms[t].output, block);
  }
}

#elif LOAD_SAMPLES

KERNEL(LANES) void analyse(PARAMETERS(Real, Complex, Complex, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  const int route = GROUP % job.lines, block = GROUP / job.lines;

  Complex v[HELD];
  load_block(v, input, job, routes[route].line, block);
  forward(v, memory, extra);
  const Long at = spectrum_in_ring(job.output, route, (job.first_slot + block) % (int)job.output.count);
  UNROLL for (int j = 0; j < HELD; ++j) output[at + j * LANES] = v[j];
}

#else

// Terms are added in batches, so that rounding errors hardly grow with their number. A batch's sums
// need registers of their own, hence a few points at a time.
enum { BATCH_TERMS = 32, SLICE = HELD / 4 };

KERNEL(LANES) void synthesise(PARAMETERS(Complex, Real, Complex, const Complex)) {
  LOCAL_ARRAY(Real, memory, EXCHANGE_REALS);
  const Route route = routes[GROUP % job.lines];
  const int block = GROUP / job.lines, slots = (int)job.input.count;
  const int newest = (job.first_slot + block) % slots, end = route.first_term + route.terms;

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
            input + spectrum_in_ring(job.input, term.input, slot) + slice * LANES;
        const GLOBAL Complex* filter = filters + (Long)term.filter * POINTS + LANE + slice * LANES;
        UNROLL for (int j = 0; j < SLICE; ++j) {
          sum[j] = mul_add(spectrum[j * LANES], filter[j * LANES], sum[j]);
        }
      }
      UNROLL for (int j = 0; j < SLICE; ++j) v[slice + j] = add(v[slice + j], sum[j]);
    }
  }
  inverse(v, memory, extra);
  store_block(v, output, job, route.line, block);
}

#endif
