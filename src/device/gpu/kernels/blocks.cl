// Loads and stores of a block: the 2 POINTS samples from frame `start`. Sample n is the real part of
// point n, and sample POINTS + n its imaginary part.

// The samples of a block, from `low` up to `high`, that may be touched.
typedef struct {
  int low, high;
} Range;

INLINE int within_block(Long sample) {
  return sample < 0 ? 0 : sample > 2 * POINTS ? 2 * POINTS : (int)sample;
}

INLINE Range narrowed(Range range, Long start, Long first, Long count) {
  const int low = within_block(first - start), high = within_block(first + count - start);
  if (low > range.low) range.low = low;
  if (high < range.high) range.high = high;
  return range;
}

INLINE bool includes(Range range, int sample) { return sample >= range.low && sample < range.high; }

INLINE Long start_of(Arguments job, int block) {
  return job.first + (Long)(block + 1) * job.hop - 2 * POINTS;
}

INLINE void load_block(Complex* v, const GLOBAL Real* input, Arguments job, int line, int block) {
  const Long start = start_of(job, block);
  const Range whole = {0, 2 * POINTS};
  const Range range = narrowed(whole, start, job.input.first, job.input.count);
  const Long at = element_of(job.input, line, start) + LANE;
  if (range.low == 0 && range.high == 2 * POINTS) {
    UNROLL for (int j = 0; j < HELD; ++j) v[j] =
        COMPLEX(input[at + j * LANES], input[at + POINTS + j * LANES]);
    return;
  }
  UNROLL for (int j = 0; j < HELD; ++j) {
    v[j].x = includes(range, j * LANES + LANE) ? input[at + j * LANES] : 0;
    v[j].y = includes(range, POINTS + j * LANES + LANE) ? input[at + POINTS + j * LANES] : 0;
  }
}

INLINE Range range_to_store(Arguments job, int block) {
  const Long start = start_of(job, block);
  const Range valid = {2 * POINTS - job.hop, 2 * POINTS};
  return narrowed(narrowed(valid, start, job.first, job.count), start, job.output.first, job.output.count);
}

INLINE void store_block(const Complex* v, GLOBAL Real* output, Arguments job, int line, int block) {
  const Range range = range_to_store(job, block);
  const Long at = element_of(job.output, line, start_of(job, block)) + LANE;
  if (range.low <= POINTS && range.high == 2 * POINTS) {
    UNROLL for (int j = 0; j < HELD; ++j) {
      if (j * LANES >= range.low - LANE) output[at + j * LANES] = v[j].x;
      output[at + POINTS + j * LANES] = v[j].y;
    }
    return;
  }
  UNROLL for (int j = 0; j < HELD; ++j) {
    if (includes(range, j * LANES + LANE)) output[at + j * LANES] = v[j].x;
    if (includes(range, POINTS + j * LANES + LANE)) output[at + POINTS + j * LANES] = v[j].y;
  }
}
