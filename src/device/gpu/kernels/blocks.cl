// A spectral pass's loads and stores of samples. A work-group takes one row of one block of one route.

typedef struct {
  int route, block, row;
} Item;

// Work-groups that run together have the same row, so that they find its filters in the cache.
INLINE Item item_of(Arguments job) {
  const int rest = GROUP / job.lines;
  const Item item = {GROUP % job.lines, ROWS > 1 ? rest % job.blocks : rest,
                     ROWS > 1 ? rest / job.blocks : 0};
  return item;
}

// A lane's j-th point, of a row or of its spectrum, lies j LANES after its first.
INLINE Long first_in_ring(Window ring, int line, int slot, Item item) {
  return block_in_ring(ring, line, slot) + item.row * POINTS + LANE;
}

#if ROWS > 1

INLINE void load_block(Complex* v, const GLOBAL Real* input, Arguments job, int line, Item item) {
  const GLOBAL Complex* row =
      (const GLOBAL Complex*)input + first_in_ring(job.input, line, input_slot(job, item.block), item);
  UNROLL for (int j = 0; j < HELD; ++j) v[j] = row[j * LANES];
}

INLINE void store_block(const Complex* v, GLOBAL Real* output, Arguments job, int line, Item item) {
  GLOBAL Complex* row =
      (GLOBAL Complex*)output + first_in_ring(job.output, line, output_slot(job, item.block), item);
  UNROLL for (int j = 0; j < HELD; ++j) row[j * LANES] = v[j];
}

INLINE void fetch_later_block(const GLOBAL Real* input, Arguments job, int line, Item item) {}

#else

// For the work-group that will take this one's place.
INLINE void fetch_later_block(const GLOBAL Real* input, Arguments job, int line, Item item) {
  enum { STEP = CACHE_LINE / sizeof(Real) };
  const Long start = start_of(job, item.block + GROUPS_AT_ONCE / job.lines);
  if (!holds(job.input, start) || !holds(job.input, start + 2 * POINTS)) return;
  const GLOBAL Real* first = input + element_of(job.input, line, start) + LANE * STEP;
  UNROLL for (int at = 0; at < 2 * POINTS; at += LANES * STEP) fetch_ahead(first + at);
}

// Sample n is the real part of point n, and sample POINTS + n its imaginary part.
INLINE void load_block(Complex* v, const GLOBAL Real* input, Arguments job, int line, Item item) {
  const Range range = range_to_load(job, item.block);
  const Long at = element_of(job.input, line, start_of(job, item.block)) + LANE;
  if (range.low == 0 && range.high == 2 * POINTS) {
    UNROLL for (int j = 0; j < HELD; ++j) {
      v[j] = COMPLEX(input[at + j * LANES], input[at + POINTS + j * LANES]);
    }
    return;
  }
  UNROLL for (int j = 0; j < HELD; ++j) {
    v[j].x = includes(range, j * LANES + LANE) ? input[at + j * LANES] : 0;
    v[j].y = includes(range, POINTS + j * LANES + LANE) ? input[at + POINTS + j * LANES] : 0;
  }
}

INLINE void store_block(const Complex* v, GLOBAL Real* output, Arguments job, int line, Item item) {
  const Range range = range_to_store(job, item.block);
  const Long at = element_of(job.output, line, start_of(job, item.block)) + LANE;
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

#endif
