// Transposes a square of vectors in registers.

#if defined(BANDWRIGHT_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_TRANSPOSE_INL_H
#undef BANDWRIGHT_TRANSPOSE_INL_H
#else
#define BANDWRIGHT_TRANSPOSE_INL_H
#endif

#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

/// Blocks are of 128 bits. `even` gets the even ones of `a` and then of `b`, and `odd` the others.
template <class T>
HWY_INLINE void deal_blocks(Vector<T> a, Vector<T> b, Vector<T>& even, Vector<T>& odd) {
#if HWY_TARGET == HWY_AVX2
  even = hn::ConcatLowerLower(Tag<T>(), b, a);
  odd = hn::ConcatUpperUpper(Tag<T>(), b, a);
#else
  // Highway 1.0 has no name for these.
  const hn::Repartition<float, Tag<T> > floats;
  const __m512 first = hn::BitCast(floats, a).raw, second = hn::BitCast(floats, b).raw;
  even = hn::BitCast(Tag<T>(), Vector<float>{_mm512_shuffle_f32x4(first, second, 0x88)});
  odd = hn::BitCast(Tag<T>(), Vector<float>{_mm512_shuffle_f32x4(first, second, 0xdd)});
#endif
}

// Shuffles are cheapest within a block, so each square of blocks is transposed, and then whole blocks move.
template <class T>
HWY_INLINE void transpose(Vector<T>* rows) {
  constexpr Index kBlock = 16 / sizeof(T);
  constexpr Index kBlocks = kLanes<T> / kBlock;
  const Tag<T> tag;
  Vector<T> next[kLanes<T>];
  BANDWRIGHT_UNROLL for (int round = 0; round < exact_log2(kBlock); ++round) {
    BANDWRIGHT_UNROLL for (Index pair = 0; pair < kLanes<T> / 2; ++pair) {
      const Index base = pair / (kBlock / 2) * kBlock;
      const Index i = pair % (kBlock / 2);
      next[base + 2 * i] = hn::InterleaveLower(tag, rows[base + i], rows[base + i + kBlock / 2]);
      next[base + 2 * i + 1] = hn::InterleaveUpper(tag, rows[base + i], rows[base + i + kBlock / 2]);
    }
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) rows[i] = next[i];
  }
  BANDWRIGHT_UNROLL for (int round = 0; round < exact_log2(kBlocks); ++round) {
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T> / 2; ++i) {
      const Index row = i + i / kBlock * kBlock;
      deal_blocks<T>(rows[row], rows[row + kBlock], next[i], next[i + kLanes<T> / 2]);
    }
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) rows[i] = next[i];
  }
}

#elif HWY_TARGET == HWY_SCALAR

template <class T>
HWY_INLINE void transpose(Vector<T>* /*rows*/) {}

#else

// Dealing out the even and the odd elements rotates their numbers by one bit; a transpose is half a turn.
template <class T>
HWY_INLINE void transpose(Vector<T>* rows) {
  constexpr Index kHalf = kLanes<T> / 2;
  const Tag<T> tag;
  BANDWRIGHT_UNROLL for (int round = 0; round < exact_log2(kLanes<T>); ++round) {
    Vector<T> next[kLanes<T>];
    BANDWRIGHT_UNROLL for (Index i = 0; i < kHalf; ++i) {
      next[i] = hn::ConcatEven(tag, rows[2 * i + 1], rows[2 * i]);
      next[i + kHalf] = hn::ConcatOdd(tag, rows[2 * i + 1], rows[2 * i]);
    }
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) rows[i] = next[i];
  }
}

#endif

template <class T>
HWY_INLINE void transpose_complex(Complex<T>* rows) {
  Vector<T> re[kLanes<T>];
  Vector<T> im[kLanes<T>];
  BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) {
    re[i] = rows[i].re;
    im[i] = rows[i].im;
  }
  transpose<T>(re);
  transpose<T>(im);
  BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) rows[i] = {re[i], im[i]};
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
