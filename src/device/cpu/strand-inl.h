// Moves one vector of points to or from memory, whatever their storage, strides and map.

#if defined(BANDWRIGHT_STRAND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_STRAND_INL_H
#undef BANDWRIGHT_STRAND_INL_H
#else
#define BANDWRIGHT_STRAND_INL_H
#endif

#include <algorithm>

#include "device/cpu/pairs-inl.h"
#include "plan/pass.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// Lane i, below `count`, is element `element + i stride`, and has the index `index + i index_step`.
struct Strand {
  Index element = 0;
  Index stride = 1;
  Index index = 0;
  Index index_step = 0;
  Index count = 0;
};

template <class T>
struct Points {
  T* first = nullptr;
  T* imaginary = nullptr;
  Storage storage = Storage::interleaved;
  TransformPass::Map map = TransformPass::Map::none;
  Index length = 0;
  Index index_stride = 0;  ///< Between one index and the next, where they are mapped.

  /// Lanes beyond the strand or the signal are zero.
  [[nodiscard]] HWY_INLINE Complex<T> get(const Strand& strand) const {
    const Vector<T> zero = hn::Zero(Tag<T>());
    if (is_beyond(strand.index)) return {zero, zero};
    if (!is_whole_vector(strand)) {
      alignas(64) T row[2 * kLanes<T>];
      gather(strand, row);
      return load_row(row, 0);
    }
    const Index element = element_of(strand, 0);
    if (storage == Storage::interleaved) return load_pairs(first + 2 * element);
    return {load(first + element), storage == Storage::split ? load(imaginary + element) : zero};
  }

  HWY_INLINE void put(const Complex<T>& value, const Strand& strand) const {
    if (is_beyond(strand.index)) return;
    if (!is_whole_vector(strand)) {
      alignas(64) T row[2 * kLanes<T>];
      store_row(value, row, 0);
      scatter(row, strand);
      return;
    }
    const Index element = element_of(strand, 0);
    if (storage == Storage::interleaved) {
      store_pairs(value, first + 2 * element);
      return;
    }
    store(value.re, first + element);
    if (storage == Storage::split) store(value.im, imaginary + element);
  }

 private:
  [[nodiscard]] bool is_beyond(Index index) const {
    return map != TransformPass::Map::none && index >= length;
  }
  [[nodiscard]] bool is_permuted() const { return map == TransformPass::Map::even_then_odd; }

  [[nodiscard]] bool is_contiguous(const Strand& strand) const {
    return strand.stride == 1 && (!is_permuted() || strand.index_step == 0);
  }

  [[nodiscard]] bool is_whole_vector(const Strand& strand) const {
    return strand.count == kLanes<T> && is_contiguous(strand) &&
           !is_beyond(strand.index + (kLanes<T> - 1) * strand.index_step);
  }

  [[nodiscard]] Index element_of(const Strand& strand, Index lane) const {
    const Index element = strand.element + lane * strand.stride;
    if (!is_permuted()) return element;
    const Index index = strand.index + lane * strand.index_step;
    return element + (even_then_odd(index, length) - index) * index_stride;
  }

  [[nodiscard]] Index lanes_within(const Strand& strand) const {
    if (!is_beyond(strand.index + (strand.count - 1) * strand.index_step)) return strand.count;
    return divide_up(length - strand.index, strand.index_step);
  }

  HWY_NOINLINE void gather(const Strand& strand, T* row) const {
    const Index count = lanes_within(strand);
    const bool is_interleaved = storage == Storage::interleaved;
#if HWY_TARGET == HWY_AVX3
    if (is_contiguous(strand)) {
      const Index at = element_of(strand, 0) * (is_interleaved ? 2 : 1);
      const auto part = [](const T* from, Index lanes) HWY_ATTR {
        return hn::MaskedLoad(hn::FirstN(Tag<T>(), std::clamp<Index>(lanes, 0, kLanes<T>)), Tag<T>(), from);
      };
      if (is_interleaved) {
        store_row<T>({part(first + at, 2 * count), part(first + at + kLanes<T>, 2 * count - kLanes<T>)}, row,
                     0);
        store_row(load_pairs(row), row, 0);
      } else {
        store_row<T>({part(first + at, count),
                      storage == Storage::split ? part(imaginary + at, count) : hn::Zero(Tag<T>())},
                     row, 0);
      }
      return;
    }
#endif
    std::fill_n(row, 2 * kLanes<T>, T{0});
    for (Index lane = 0; lane < count; ++lane) {
      const Index element = element_of(strand, lane);
      row[lane] = first[is_interleaved ? 2 * element : element];
      if (is_interleaved) row[kLanes<T> + lane] = first[2 * element + 1];
      if (storage == Storage::split) row[kLanes<T> + lane] = imaginary[element];
    }
  }

  HWY_NOINLINE void scatter(T* row, const Strand& strand) const {
    const Index count = lanes_within(strand);
    const bool is_interleaved = storage == Storage::interleaved;
#if HWY_TARGET == HWY_AVX3
    if (is_contiguous(strand)) {
      const Index at = element_of(strand, 0) * (is_interleaved ? 2 : 1);
      const auto part = [](const T* from, Index lanes, T* to) HWY_ATTR {
        hn::BlendedStore(load(from), hn::FirstN(Tag<T>(), std::clamp<Index>(lanes, 0, kLanes<T>)), Tag<T>(),
                         to);
      };
      if (is_interleaved) store_pairs(load_row(row, 0), row);
      part(row, is_interleaved ? 2 * count : count, first + at);
      if (is_interleaved) part(row + kLanes<T>, 2 * count - kLanes<T>, first + at + kLanes<T>);
      if (storage == Storage::split) part(row + kLanes<T>, count, imaginary + at);
      return;
    }
#endif
    for (Index lane = 0; lane < count; ++lane) {
      const Index element = element_of(strand, lane);
      first[is_interleaved ? 2 * element : element] = row[lane];
      if (is_interleaved) first[2 * element + 1] = row[kLanes<T> + lane];
      if (storage == Storage::split) imaginary[element] = row[kLanes<T> + lane];
    }
  }
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
