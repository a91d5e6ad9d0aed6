// Transforms of the HELD points, at most 32, that a lane has in registers.
// Every index and step below is a constant after unrolling, so the tables and branches fold away.

enum { FORWARD = -1, INVERSE = 1 };

INLINE Complex add(Complex a, Complex b) { return COMPLEX(a.x + b.x, a.y + b.y); }
INLINE Complex sub(Complex a, Complex b) { return COMPLEX(a.x - b.x, a.y - b.y); }
INLINE Complex mul(Complex a, Complex b) { return COMPLEX(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
INLINE Complex conjugate(Complex a) { return COMPLEX(a.x, -a.y); }

// sum + a b
INLINE Complex mul_add(Complex a, Complex b, Complex sum) {
  return COMPLEX(a.x * b.x + (sum.x - a.y * b.y), a.x * b.y + (sum.y + a.y * b.x));
}

// cos(pi step / 64), for steps up to 32.
INLINE Real cosine(int step) {
  const Real table[33] = {
      REAL(1.0000000000000000000), REAL(0.9987954562051723927), REAL(0.9951847266721968862),
      REAL(0.9891765099647809735), REAL(0.9807852804032304491), REAL(0.9700312531945439926),
      REAL(0.9569403357322088649), REAL(0.9415440651830207784), REAL(0.9238795325112867561),
      REAL(0.9039892931234433316), REAL(0.8819212643483550297), REAL(0.8577286100002720699),
      REAL(0.8314696123025452371), REAL(0.8032075314806449098), REAL(0.7730104533627369608),
      REAL(0.7409511253549590912), REAL(0.7071067811865475244), REAL(0.6715589548470184006),
      REAL(0.6343932841636454982), REAL(0.5956993044924333435), REAL(0.5555702330196022247),
      REAL(0.5141027441932217266), REAL(0.4713967368259976486), REAL(0.4275550934302820943),
      REAL(0.3826834323650897717), REAL(0.3368898533922200507), REAL(0.2902846772544623676),
      REAL(0.2429801799032638899), REAL(0.1950903220161282678), REAL(0.1467304744553617517),
      REAL(0.0980171403295606020), REAL(0.0490676743274180143), REAL(0.0000000000000000000)};
  return table[step];
}

// exp(sign i pi step / 64), for steps below 64.
INLINE Complex root(int step, int sign) {
  const Complex w =
      step <= 32 ? COMPLEX(cosine(step), cosine(32 - step)) : COMPLEX(-cosine(64 - step), cosine(step - 32));
  return sign > 0 ? w : conjugate(w);
}

INLINE Complex rotate_by(Complex a, int step, int sign) {
  if (step == 0) return a;
  if (step == 32) return sign > 0 ? COMPLEX(-a.y, a.x) : COMPLEX(a.y, -a.x);
  return mul(a, root(step, sign));
}

// (a + w b, a - w b) for w = root(step, sign). With w's larger part factored out, that is six multiply-adds.
INLINE void butterfly(Complex* a, Complex* b, int step, int sign) {
  if (step % 32 == 0) {
    const Complex turned = rotate_by(*b, step, sign);
    *b = sub(*a, turned);
    *a = add(*a, turned);
    return;
  }
  const Complex w = root(step, sign);
  const bool steep = step > 16 && step < 48;
  const Real scale = steep ? w.y : w.x, slope = steep ? w.x / w.y : w.y / w.x;
  const Complex turned = steep ? COMPLEX(slope * b->x - b->y, slope * b->y + b->x)
                               : COMPLEX(b->x - slope * b->y, b->y + slope * b->x);
  *b = COMPLEX(a->x - scale * turned.x, a->y - scale * turned.y);
  *a = COMPLEX(a->x + scale * turned.x, a->y + scale * turned.y);
}

INLINE int reversed(int k, int bits) {
  return ((k & 1) << 4 | (k & 2) << 2 | (k & 4) | (k & 8) >> 2 | (k & 16) >> 4) >> (5 - bits);
}

// Transforms each run of 2^bits held points, in natural order: reordering registers costs nothing.
INLINE void butterflies(Complex* v, int bits, int sign) {
  const int size = 1 << bits;
  Complex work[HELD];
  UNROLL for (int j = 0; j < HELD; ++j) work[j] = v[j / size * size + reversed(j % size, bits)];
  UNROLL for (int level = 0; level < HELD_BITS; ++level) {
    const int span = 1 << level;
    UNROLL for (int pair = 0; pair < HELD / 2; ++pair) {
      const int k = pair % span, top = pair / span * 2 * span + k;
      if (level < bits) butterfly(work + top, work + top + span, k * 64 / span, sign);
    }
  }
  UNROLL for (int j = 0; j < HELD; ++j) v[j] = work[j];
}
