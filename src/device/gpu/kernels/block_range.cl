// Which samples of a block, of 2 BLOCK_POINTS from frame `start`, may be touched: from `low` up to `high`.

typedef struct {
  int low, high;
} Range;

INLINE int within_block(Long sample) {
  return sample < 0 ? 0 : sample > 2 * BLOCK_POINTS ? 2 * BLOCK_POINTS : (int)sample;
}

INLINE Range narrowed(Range range, Long start, Long first, Long count) {
  const int low = within_block(first - start), high = within_block(first + count - start);
  if (low > range.low) range.low = low;
  if (high < range.high) range.high = high;
  return range;
}

INLINE bool includes(Range range, int sample) { return sample >= range.low && sample < range.high; }

INLINE Long start_of(Arguments job, int block) {
  return job.first + (Long)(block + 1) * job.hop - 2 * BLOCK_POINTS;
}

INLINE Range range_to_load(Arguments job, int block) {
  const Range whole = {0, 2 * BLOCK_POINTS};
  return narrowed(whole, start_of(job, block), job.input.first, job.input.count);
}

INLINE Range range_to_store(Arguments job, int block) {
  const Long start = start_of(job, block);
  const Range valid = {2 * BLOCK_POINTS - job.hop, 2 * BLOCK_POINTS};
  return narrowed(narrowed(valid, start, job.first, job.count), start, job.output.first, job.output.count);
}
