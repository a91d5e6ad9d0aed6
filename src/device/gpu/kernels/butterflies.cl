// Short transforms, of up to 32 points that a lane has in registers.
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

// Of 2^bits points, in natural order: reordering registers costs nothing.
INLINE void transform_power_of_two(Complex* v, int bits, int sign) {
  const int size = 1 << bits;
  Complex work[32];
  UNROLL for (int j = 0; j < size; ++j) work[j] = v[reversed(j, bits)];
  UNROLL for (int level = 0; level < bits; ++level) {
    UNROLL for (int pair = 0; pair < size / 2; ++pair) {
      const int span = 1 << level, k = pair % span, top = pair / span * 2 * span + k;
      butterfly(work + top, work + top + span, k * 64 / span, sign);
    }
  }
  UNROLL for (int j = 0; j < size; ++j) v[j] = work[j];
}

// exp(2 pi i k / size), for an odd size from 3 to 13 and any k from 0.
INLINE Complex odd_root(int k, int size) {
  // For each size, the roots from 1 to size / 2.
  const Real table[42] = {
      REAL(-0.5000000000000000000), REAL(0.8660254037844386468),  REAL(0.3090169943749474241),
      REAL(0.9510565162951535721),  REAL(-0.8090169943749474241), REAL(0.5877852522924731292),
      REAL(0.6234898018587335305),  REAL(0.7818314824680298087),  REAL(-0.2225209339563144043),
      REAL(0.9749279121818236070),  REAL(-0.9009688679024191262), REAL(0.4338837391175581205),
      REAL(0.7660444431189780352),  REAL(0.6427876096865393263),  REAL(0.1736481776669303489),
      REAL(0.9848077530122080594),  REAL(-0.5000000000000000000), REAL(0.8660254037844386468),
      REAL(-0.9396926207859083841), REAL(0.3420201433256687330),  REAL(0.8412535328311811689),
      REAL(0.5406408174555975821),  REAL(0.4154150130018864255),  REAL(0.9096319953545183714),
      REAL(-0.1423148382732851404), REAL(0.9898214418809327324),  REAL(-0.6548607339452850641),
      REAL(0.7557495743542582838),  REAL(-0.9594929736144973899), REAL(0.2817325568414296977),
      REAL(0.8854560256532098959),  REAL(0.4647231720437685457),  REAL(0.5680647467311558025),
      REAL(0.8229838658936563946),  REAL(0.1205366802553230533),  REAL(0.9927088740980539928),
      REAL(-0.3546048870425356260), REAL(0.9350162426854148234),  REAL(-0.7485107481711010986),
      REAL(0.6631226582407952024),  REAL(-0.9709418174260520272), REAL(0.2393156642875577671)};
  const int half_size = size / 2, turn = k % size, folded = turn <= half_size ? turn : size - turn;
  if (turn == 0) return COMPLEX(1, 0);
  const int at = half_size * (half_size - 1) + 2 * (folded - 1);
  return COMPLEX(table[at], turn == folded ? table[at + 1] : -table[at + 1]);
}

// Points j and size - j meet the same cosines and opposite sines, and so do frequencies k and size - k.
INLINE void transform_odd(Complex* v, int size, int sign) {
  Complex sums[7], differences[7];
  const Complex first = v[0];
  UNROLL for (int j = 1; j <= size / 2; ++j) {
    sums[j] = add(v[j], v[size - j]);
    differences[j] = sub(v[j], v[size - j]);
    v[0] = add(v[0], sums[j]);
  }
  UNROLL for (int k = 1; k <= size / 2; ++k) {
    Complex even = first, odd = COMPLEX(0, 0);
    UNROLL for (int j = 1; j <= size / 2; ++j) {
      const Complex w = odd_root(j * k, size), part = COMPLEX(w.y * differences[j].x, w.y * differences[j].y);
      even = COMPLEX(even.x + w.x * sums[j].x, even.y + w.x * sums[j].y);
      odd = j == 1 ? part : add(odd, part);
    }
    v[k] = add(even, rotate_by(odd, 32, sign));
    v[size - k] = sub(even, rotate_by(odd, 32, sign));
  }
}

// One coprime factor's share of a transform of `radix` points. By Good and Thomas's indexing it needs no
// twiddles, and works in place and in order.
INLINE void transform_factor(Complex* v, int radix, int factor, int sign) {
  if (factor == 1) return;
  const int others = radix / factor;
  const int bits = (factor >= 2) + (factor >= 4) + (factor >= 8) + (factor >= 16) + (factor >= 32);
  UNROLL for (int run = 0; run < others; ++run) {
    Complex part[32];
    UNROLL for (int i = 0; i < factor; ++i) part[i] = v[(run * factor + i * others) % radix];
    if (factor % 2 == 0) {
      transform_power_of_two(part, bits, sign);
    } else {
      transform_odd(part, factor, sign);
    }
    UNROLL for (int i = 0; i < factor; ++i) {
      v[(run * factor + i * others) % radix] = part[i * others % factor];
    }
  }
}

// The radix is a power of two, times 1, 3 or 9, times 1 or a prime from 5 to 13.
INLINE void short_transform(Complex* v, int radix, int sign) {
  const int twos = radix & -radix, threes = radix % 9 == 0 ? 9 : radix % 3 == 0 ? 3 : 1;
  transform_factor(v, radix, twos, sign);
  transform_factor(v, radix, threes, sign);
  transform_factor(v, radix, radix / twos / threes, sign);
}
