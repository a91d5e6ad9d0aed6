// A MaskKind's terms. The host lists each one's form, use and order.

enum { RATIONAL, PRODUCT, STEP };
enum { LOW, HIGH, STOP_FROM, STOP_TO };
enum { FORM, USE, ORDER, TERM_FIELDS };

INLINE int term_field(int term, int field) {
  const int fields[] = {MASK_TERMS};
  return fields[term * TERM_FIELDS + field];
}

INLINE Real low_pass(int term, Real a, Real b) {
  if (term_field(term, FORM) == PRODUCT) return a * b;
  if (term_field(term, FORM) == STEP) return b < a ? 1 : 0;
  Real power = 1, square = a + b;
  UNROLL for (int bit = 0; bit < 10; ++bit) {
    if (term_field(term, ORDER) >> bit & 1) power *= square;
    square *= square;
  }
  return RECIPROCAL(1 + power);
}

// The launch's scale times the terms, from a column's and a row's entries for the first of them.
INLINE Real gain_at(const GLOBAL Real* across, const GLOBAL Real* down, ImageArguments job, bool is_mean) {
  const Real scale = REAL_FROM_BITS(job.scale_bits);
  Real gain = scale, stopped = 0;
  UNROLL for (int term = 0; term < TERMS; ++term) {
    const Real low = low_pass(term, across[term * job.term_pitch], down[term * job.term_pitch]);
    const int use = term_field(term, USE);
    if (use == STOP_FROM) {
      stopped = 1 - low;
    } else {
      gain *= use == LOW ? low : use == HIGH ? 1 - low : 1 - stopped * low;
    }
  }
  return KEEPS_MEAN && is_mean ? scale : gain;
}

INLINE Complex times_stored(Complex value, Complex gain, ImageArguments job) {
  return mul(value, COMPLEX(gain.x, job.stored_sign < 0 ? -gain.y : gain.y));
}

INLINE Complex scaled(Complex value, Real gain) { return COMPLEX(value.x * gain, value.y * gain); }
