// A work-group's transform of POINTS folded points: HELD for each of its LANES lanes, in STAGES stages
// of radix HELD but for the last, whose radix is 2^LAST_BITS.
//
// The inverse runs the forward's stages backwards, so a spectrum is never reordered.
// The fold's twist, exp(i pi n / 2N) at n = j LANES + lane, is split: a constant for j, and the lane's
// share inside the first stage's twiddles.

enum { TWIDDLE_ROWS = HELD / 4 + 3 };

// Multiplies frequency k = 4 coarse + fine by w^(4 coarse) w^fine: few loads, and only one product's
// rounding error. A stage's table has rows for w^0, w^4, ... and then w^1 to w^3, of one entry per column.
INLINE void twiddle(Complex* v, const GLOBAL Complex* tables, int stage, int sign) {
  const int span = span_of(stage);
  const GLOBAL Complex* table = tables + (unsigned)LANE % span;
  UNROLL for (int earlier = 0; earlier < STAGES; ++earlier) {
    if (earlier < stage) table += TWIDDLE_ROWS * span_of(earlier);
  }
  Complex small[4];
  UNROLL for (int fine = 1; fine < 4; ++fine) small[fine] = table[(HELD / 4 - 1 + fine) * span];
  UNROLL for (int coarse = 0; coarse < HELD / 4; ++coarse) {
    const bool is_one = coarse == 0 && stage > 0;
    const Complex large = table[coarse * span];
    UNROLL for (int fine = 0; fine < 4; ++fine) {
      if (is_one && fine == 0) continue;
      const Complex w = fine == 0 ? large : is_one ? small[fine] : mul(small[fine], large);
      const int j = 4 * coarse + fine;
      v[j] = mul(v[j], sign == FORWARD ? w : conjugate(w));
    }
  }
}

INLINE void forward(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* twiddles) {
  UNROLL for (int j = 0; j < HELD; ++j) v[j] = rotate_by(v[j], j * 32 / HELD, +1);
  UNROLL for (int stage = 0; stage < STAGES - 1; ++stage) {
    butterflies(v, HELD_BITS, FORWARD);
    twiddle(v, twiddles, stage, FORWARD);
    exchange(v, buffer, stage, stage + 1, true);
  }
  butterflies(v, LAST_BITS, FORWARD);
}

INLINE void inverse(Complex* v, LOCAL Real* buffer, const GLOBAL Complex* twiddles) {
  butterflies(v, LAST_BITS, INVERSE);
  UNROLL for (int stage = STAGES - 2; stage >= 0; --stage) {
    exchange(v, buffer, stage + 1, stage, stage < STAGES - 2);
    twiddle(v, twiddles, stage, INVERSE);
    butterflies(v, HELD_BITS, INVERSE);
  }
  UNROLL for (int j = 0; j < HELD; ++j) v[j] = rotate_by(v[j], j * 32 / HELD, -1);
}
