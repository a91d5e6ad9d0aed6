// Moves samples between memory and words, in which an integer sample takes the upper bits of 32.
// No byte beyond the samples is touched.

#if defined(BANDWRIGHT_PACKING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PACKING_INL_H
#undef BANDWRIGHT_PACKING_INL_H
#else
#define BANDWRIGHT_PACKING_INL_H
#endif

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

// Each of these does as many whole vectors as it can, and returns the count of samples done.

inline Index pack_16(const std::int32_t* words, Index count, std::byte* to) {
  const hn::Rebind<std::int16_t, Tag<std::int32_t>> narrow;
  Index i = 0;
  for (; i + kLanes<std::int32_t> <= count; i += kLanes<std::int32_t>) {
    hn::StoreU(hn::DemoteTo(narrow, hn::ShiftRight<16>(load(words + i))), narrow,
               reinterpret_cast<std::int16_t*>(to) + i);
  }
  return i;
}

inline Index unpack_16(const std::byte* from, Index count, std::int32_t* words) {
  const Tag<std::int32_t> tag;
  const hn::Rebind<std::int16_t, Tag<std::int32_t>> narrow;
  Index i = 0;
  for (; i + kLanes<std::int32_t> <= count; i += kLanes<std::int32_t>) {
    const auto samples = hn::LoadU(narrow, reinterpret_cast<const std::int16_t*>(from) + i);
    store(hn::ShiftLeft<16>(hn::PromoteTo(tag, samples)), words + i);
  }
  return i;
}

#if HWY_TARGET == HWY_SCALAR

inline Index pack_24(const std::int32_t* /*words*/, Index /*count*/, std::byte* /*to*/) { return 0; }
inline Index unpack_24(const std::byte* /*from*/, Index /*count*/, std::int32_t* /*words*/) { return 0; }

#else

// Bytes move within 128-bit blocks, and then words across them, so a vector's last quarter is spare.
inline Index pack_24(const std::int32_t* words, Index count, std::byte* to) {
  alignas(16) static constexpr std::uint8_t kBytes[] = {1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15, 0, 0, 0, 0};
  static constexpr std::int32_t kWords[] = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0};
  constexpr Index kStep = kLanes<std::int32_t>;
  const Tag<std::int32_t> tag;
  const Tag<std::uint8_t> bytes;
  const auto byte_order = hn::LoadDup128(bytes, kBytes);
  const auto word_order = hn::IndicesFromVec(tag, hn::And(load(kWords), splat<std::int32_t>(kStep - 1)));
  Index i = 0;
  for (; 3 * i + 4 * kStep <= 3 * count; i += kStep) {
    const auto blocks =
        hn::BitCast(tag, hn::TableLookupBytes(hn::BitCast(bytes, load(words + i)), byte_order));
    store(hn::BitCast(bytes, hn::TableLookupLanes(blocks, word_order)),
          reinterpret_cast<std::uint8_t*>(to) + 3 * i);
  }
  return i;
}

inline Index unpack_24(const std::byte* from, Index count, std::int32_t* words) {
  static constexpr std::int32_t kWords[] = {0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
  alignas(16) static constexpr std::uint8_t kBytes[] = {0x80, 0, 1, 2, 0x80, 3, 4,  5,
                                                        0x80, 6, 7, 8, 0x80, 9, 10, 11};
  constexpr Index kStep = kLanes<std::int32_t>;
  const Tag<std::int32_t> tag;
  const Tag<std::uint8_t> bytes;
  const auto word_order = hn::SetTableIndices(tag, kWords);
  const auto byte_order = hn::LoadDup128(bytes, kBytes);
  Index i = 0;
  for (; 3 * i + 4 * kStep <= 3 * count; i += kStep) {
    const auto packed = hn::BitCast(tag, load(reinterpret_cast<const std::uint8_t*>(from) + 3 * i));
    const auto blocks = hn::BitCast(bytes, hn::TableLookupLanes(packed, word_order));
    store(hn::BitCast(tag, hn::TableLookupBytesOr0(blocks, byte_order)), words + i);
  }
  return i;
}

#endif

/// Samples of `Bytes` bytes that lie `stride` samples apart.
template <Index Bytes, class Word>
void pack(const Word* words, Index count, std::byte* to, Index stride) {
  Index i = 0;
  if (stride == 1) {
    if constexpr (Bytes == 2) i = pack_16(words, count, to);
    if constexpr (Bytes == 3) i = pack_24(words, count, to);
    if constexpr (Bytes == sizeof(Word)) {
      std::memcpy(to, words, count * Bytes);
      return;
    }
  }
  for (; i < count; ++i) {
    std::memcpy(to + i * stride * Bytes, reinterpret_cast<const std::byte*>(words + i + 1) - Bytes, Bytes);
  }
}

template <Index Bytes, class Word>
void unpack(const std::byte* from, Index stride, Index count, Word* words) {
  Index i = 0;
  if (stride == 1) {
    if constexpr (Bytes == 2) i = unpack_16(from, count, words);
    if constexpr (Bytes == 3) i = unpack_24(from, count, words);
    if constexpr (Bytes == sizeof(Word)) {
      std::memcpy(words, from, count * Bytes);
      return;
    }
  }
  for (; i < count; ++i) {
    Word word = 0;
    std::memcpy(reinterpret_cast<std::byte*>(&word + 1) - Bytes, from + i * stride * Bytes, Bytes);
    std::memcpy(words + i, &word, sizeof word);
  }
}

/// Between float and double, for a whole number of vectors. Either side may be words that hold the bits.
template <class From, class To>
void convert_reals(const void* from, Index count, void* to) {
  if constexpr (sizeof(From) == sizeof(To)) {
    std::memcpy(to, from, count * sizeof(To));
  } else {
    const hn::Rebind<From, Tag<double>> from_tag;
    const hn::Rebind<To, Tag<double>> to_tag;
    for (Index i = 0; i < count; i += kLanes<double>) {
      const auto values = hn::LoadU(from_tag, static_cast<const From*>(from) + i);
      if constexpr (sizeof(From) < sizeof(To)) {
        hn::StoreU(hn::PromoteTo(to_tag, values), to_tag, static_cast<To*>(to) + i);
      } else {
        hn::StoreU(hn::DemoteTo(to_tag, values), to_tag, static_cast<To*>(to) + i);
      }
    }
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
