// A work-group's transforms. `descend` decimates in frequency, from the first stage's layout to the last's.
// `ascend` runs the same stages backwards, so a spectrum between the two is never reordered.

// A stage's table has rows for w^0, w^4, ... and then w^1 to w^3, of one entry for each column.
INLINE int coarse_rows(int stage) { return (radix_of(stage) + 3) / 4; }

// Multiplies frequency k = 4 coarse + fine by w^(4 coarse) w^fine: few loads, and only one product's
// rounding error. With TWISTED, the first stage's coarse rows also carry a factor of the caller's.
INLINE void twiddle(Complex* v, const GLOBAL Complex* tables, int stage, int turn, int sign) {
  const int span = span_of(stage);
  const GLOBAL Complex* table = tables + column_of(stage, turn);
  UNROLL for (int earlier = 0; earlier < STAGES; ++earlier) {
    if (earlier < stage) table += (coarse_rows(earlier) + 3) * span_of(earlier);
  }
  Complex small[4], large;
  UNROLL for (int fine = 1; fine < 4; ++fine) small[fine] = table[(coarse_rows(stage) - 1 + fine) * span];
  UNROLL for (int k = 0; k < radix_of(stage); ++k) {
    const bool is_one = k < 4 && !(TWISTED && stage == 0);
    if (k % 4 == 0) large = table[k / 4 * span];
    if (is_one && k == 0) continue;
    const Complex w = k % 4 == 0 ? large : is_one ? small[k % 4] : mul(small[k % 4], large);
    v[k] = mul(v[k], sign == FORWARD ? w : conjugate(w));
  }
}

INLINE void descend_stage(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* tables, int stage) {
  if (stage >= STAGES) return;
  UNROLL for (int turn = 0; turn < turns_of(stage); ++turn) {
    short_transform(v + turn * radix_of(stage), radix_of(stage), FORWARD);
    if (stage < STAGES - 1) twiddle(v + turn * radix_of(stage), tables, stage, turn, FORWARD);
  }
  if (stage < STAGES - 1) exchange(v, buffer, stage, stage + 1, true);
}

INLINE void ascend_stage(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* tables, int stage, int sign) {
  if (stage >= STAGES) return;
  if (stage < STAGES - 1) exchange(v, buffer, stage + 1, stage, ASCENDS_AGAIN || stage < STAGES - 2);
  // Here the lanes have just met anyway. Waiting as the next transform begins would keep them in step, all
  // loading or all computing at once.
  if (ASCENDS_AGAIN && stage == 0 && ROUNDS == 1) SYNC_GROUP();
  UNROLL for (int turn = 0; turn < turns_of(stage); ++turn) {
    if (stage < STAGES - 1) twiddle(v + turn * radix_of(stage), tables, stage, turn, sign);
    short_transform(v + turn * radix_of(stage), radix_of(stage), sign);
  }
}

// Written out, so that each stage's loops have constant bounds before any is unrolled.
INLINE void descend(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* tables) {
  descend_stage(v, buffer, tables, 0);
  descend_stage(v, buffer, tables, 1);
  descend_stage(v, buffer, tables, 2);
  descend_stage(v, buffer, tables, 3);
  descend_stage(v, buffer, tables, 4);
}

INLINE void ascend(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* tables, int sign) {
  ascend_stage(v, buffer, tables, 4, sign);
  ascend_stage(v, buffer, tables, 3, sign);
  ascend_stage(v, buffer, tables, 2, sign);
  ascend_stage(v, buffer, tables, 1, sign);
  ascend_stage(v, buffer, tables, 0, sign);
}
