// Interleaves lines of 32-bit or 64-bit words, and back, in rounds of two, three or four at a time.
// Lines lie one after another, and their length is a whole number of vectors.

#if defined(BANDWRIGHT_INTERLEAVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_INTERLEAVE_INL_H
#undef BANDWRIGHT_INTERLEAVE_INL_H
#else
#define BANDWRIGHT_INTERLEAVE_INL_H
#endif

#include <cstring>
#include <utility>

#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

constexpr Index next_factor(Index lines) {
  for (const Index factor : {4, 2, 3}) {
    if (lines % factor == 0) return factor;
  }
  return lines;
}

/// Interleaves `factor` lines that lie `stride` apart.
template <class Word>
void merge_lines(const Word* from, Index stride, Index factor, Index length, Word* to) {
  const Tag<Word> tag;
  if (factor == 2) {
    for (Index i = 0; i < length; i += kLanes<Word>) {
      hn::StoreInterleaved2(load(from + i), load(from + stride + i), tag, to + 2 * i);
    }
  } else if (factor == 3) {
    for (Index i = 0; i < length; i += kLanes<Word>) {
      hn::StoreInterleaved3(load(from + i), load(from + stride + i), load(from + 2 * stride + i), tag,
                            to + 3 * i);
    }
  } else if (factor == 4) {
    for (Index i = 0; i < length; i += kLanes<Word>) {
      hn::StoreInterleaved4(load(from + i), load(from + stride + i), load(from + 2 * stride + i),
                            load(from + 3 * stride + i), tag, to + 4 * i);
    }
  } else {
    for (Index line = 0; line < factor; ++line) {
      for (Index i = 0; i < length; ++i)
        std::memcpy(to + i * factor + line, from + line * stride + i, sizeof(Word));
    }
  }
}

template <Index Factor, class Word>
HWY_INLINE void split_vectors(const Word* from, Index length, Word* to, Index stride) {
  const Tag<Word> tag;
  for (Index i = 0; i < length; i += kLanes<Word>) {
    Vector<Word> lines[Factor];
    if constexpr (Factor == 2) hn::LoadInterleaved2(tag, from + 2 * i, lines[0], lines[1]);
    if constexpr (Factor == 3) hn::LoadInterleaved3(tag, from + 3 * i, lines[0], lines[1], lines[2]);
    if constexpr (Factor == 4)
      hn::LoadInterleaved4(tag, from + 4 * i, lines[0], lines[1], lines[2], lines[3]);
    BANDWRIGHT_UNROLL for (Index line = 0; line < Factor; ++line) store(lines[line], to + line * stride + i);
  }
}

/// The reverse of `merge_lines`.
template <class Word>
void split_line(const Word* from, Index factor, Index length, Word* to, Index stride) {
  switch (factor) {
    case 2: split_vectors<2>(from, length, to, stride); break;
    case 3: split_vectors<3>(from, length, to, stride); break;
    case 4: split_vectors<4>(from, length, to, stride); break;
    default:
      for (Index line = 0; line < factor; ++line) {
        for (Index i = 0; i < length; ++i)
          std::memcpy(to + line * stride + i, from + i * factor + line, sizeof(Word));
      }
  }
}

/// Both buffers are overwritten; returns the one that has the result.
template <class Word>
Word* interleave(Word* words, Word* spare, Index lines, Index length) {
  while (lines > 1) {
    const Index factor = next_factor(lines);
    lines /= factor;
    for (Index line = 0; line < lines; ++line) {
      merge_lines(words + line * length, lines * length, factor, length, spare + line * factor * length);
    }
    length *= factor;
    std::swap(words, spare);
  }
  return words;
}

template <class Word>
Word* deinterleave(Word* words, Word* spare, Index lines, Index length) {
  length *= lines;
  for (Index done = 1; done < lines;) {
    const Index factor = next_factor(lines / done);
    length /= factor;
    for (Index line = 0; line < done; ++line) {
      split_line(words + line * factor * length, factor, length, spare + line * length, done * length);
    }
    done *= factor;
    std::swap(words, spare);
  }
  return words;
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
