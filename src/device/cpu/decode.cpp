#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/decode.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/interleave-inl.h"
#include "device/cpu/packing-inl.h"
#include "device/cpu/tiling.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

template <class T>
void integers_to_reals(const std::int32_t* words, Index count, T* reals) {
  const Tag<T> tag;
  const hn::Rebind<std::int32_t, Tag<T>> integers;
  const Vector<T> step = splat(static_cast<T>(0x1p-31));
  for (Index i = 0; i < count; i += kLanes<T>) {
    if constexpr (std::is_same_v<T, float>) {
      store(hn::Mul(hn::ConvertTo(tag, hn::LoadU(integers, words + i)), step), reals + i);
    } else {
      store(hn::Mul(hn::PromoteTo(tag, hn::LoadU(integers, words + i)), step), reals + i);
    }
  }
}

template <class T>
class DecodeKernel final : public FrameKernel {
 public:
  explicit DecodeKernel(const DecodePass& pass) : format_(pass.format) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return 3 * Tiling::kTileBytes; }
  [[nodiscard]] Index items(const Launch& launch) const override {
    return Tiling(launch, launch.input).items();
  }

  void run(const Launch& launch, Index item, void* scratch) const noexcept override {
    auto* tiles = static_cast<std::byte*>(scratch);
    switch (format_) {
      case SampleFormat::s16: decode<2, std::int32_t>(launch, item, tiles); break;
      case SampleFormat::s24: decode<3, std::int32_t>(launch, item, tiles); break;
      case SampleFormat::f64: decode<8, std::int64_t>(launch, item, tiles); break;
      default: decode<4, std::int32_t>(launch, item, tiles);
    }
  }

 private:
  template <Index Bytes, class Word>
  void decode(const Launch& launch, Index item, std::byte* tiles) const {
    auto* words = reinterpret_cast<Word*>(tiles);
    auto* spare_words = reinterpret_cast<Word*>(tiles + Tiling::kTileBytes);
    auto* spare_reals = reinterpret_cast<T*>(tiles + 2 * Tiling::kTileBytes);
    const Tiling tiling(launch, launch.input);
    const Index lines = tiling.bundle_lines();
    const Index first_line = tiling.first_line(item);
    const Span stretch = tiling.frames_of(item);

    for (Index first = stretch.first; first < stretch.end(); first += tiling.tile_frames()) {
      const Span frames = intersect({first, tiling.tile_frames()}, stretch);
      const Index length = round_up(frames.count, kWidestLanes);
      const Span held = intersect(frames, launch.input.frames);
      if (held.count < length) std::memset(words, 0, lines * length * sizeof(Word));
      if (held.count > 0) {
        const auto* samples = static_cast<const std::byte*>(launch.input.memory.handle);
        unpack<Bytes>(samples + element_of(launch.input, first_line, held.first) * Bytes,
                      tiling.is_contiguous() ? 1 : launch.input.frame_stride, held.count * lines,
                      words + (held.first - first) * lines);
      }
      const Word* separate = deinterleave(words, spare_words, lines, length);
      for (Index line = 0; line < lines; ++line) {
        const bool in_place = length == frames.count;
        T* reals = in_place ? address_of<T>(launch.output, first_line + line, first) : spare_reals;
        to_reals(separate + line * length, length, reals);
        if (!in_place) write_line(reals, launch.output, first_line + line, frames);
      }
    }
  }

  void to_reals(const std::int32_t* words, Index count, T* reals) const {
    if (format_ == SampleFormat::f32) {
      convert_reals<float, T>(words, count, reals);
    } else {
      integers_to_reals(words, count, reals);
    }
  }

  void to_reals(const std::int64_t* words, Index count, T* reals) const {
    convert_reals<double, T>(words, count, reals);
  }

  SampleFormat format_;
};

std::shared_ptr<const CpuKernel> make_decode(const DecodePass& pass) {
  return make_in_precision<DecodeKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_decode);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const DecodePass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_decode)(pass);
}

}  // namespace bandwright::internal
#endif
