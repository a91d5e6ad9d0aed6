#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/encode.cpp"
#include <hwy/foreach_target.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/interleave-inl.h"
#include "device/cpu/levels-inl.h"
#include "device/cpu/meters.h"
#include "device/cpu/packing-inl.h"
#include "device/cpu/tiling.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

template <class T>
class EncodeKernel final : public FrameKernel {
 public:
  explicit EncodeKernel(const EncodePass& pass) : pass_(pass) {
    if (pass.clip == Clip::soft) {
      lowest_ = -1;
      highest_ = 1;
    } else if (!is_float(pass.format)) {
      // Ties round to even: up at the top, and towards zero at the bottom.
      const T half_step = std::ldexp(T{1}, -8 * bytes_of(pass.format));
      lowest_ = -1 - half_step;
      highest_ = std::nextafter(1 - half_step, T{0});
    }
  }

  [[nodiscard]] std::size_t scratch_bytes() const override { return 4 * Tiling::kTileBytes; }
  [[nodiscard]] Index items(const Launch& launch) const override {
    return Tiling(launch, launch.output).items();
  }

  void run(const Launch& launch, Index item, void* scratch) const noexcept override {
    auto* tiles = static_cast<std::byte*>(scratch);
    switch (pass_.format) {
      case SampleFormat::s16: encode<2, std::int32_t>(launch, item, tiles); break;
      case SampleFormat::s24: encode<3, std::int32_t>(launch, item, tiles); break;
      case SampleFormat::f64: encode<8, std::int64_t>(launch, item, tiles); break;
      default: encode<4, std::int32_t>(launch, item, tiles);
    }
  }

 private:
  template <Index Bytes, class Word>
  void encode(const Launch& launch, Index item, std::byte* tiles) const {
    auto* words = reinterpret_cast<Word*>(tiles);
    auto* spare_words = reinterpret_cast<Word*>(tiles + Tiling::kTileBytes);
    auto* reals = reinterpret_cast<T*>(tiles + 2 * Tiling::kTileBytes);
    auto* spare_reals = reinterpret_cast<T*>(tiles + 3 * Tiling::kTileBytes);
    const Tiling tiling(launch, launch.output);
    const Index lines = tiling.bundle_lines();
    const Index first_line = tiling.first_line(item);
    const Span stretch = tiling.frames_of(item);
    std::array<Meter, Tiling::kMostBundledLines> meters;

    for (Index first = stretch.first; first < stretch.end(); first += tiling.tile_frames()) {
      const Span frames = intersect({first, tiling.tile_frames()}, stretch);
      const Index length = round_up(frames.count, kWidestLanes);
      for (Index line = 0; line < lines; ++line) {
        const T* samples = read_line(launch.input, first_line + line, frames, length, spare_reals);
        accumulate(meters[line], set_level(samples, length, static_cast<T>(launch.gain), reals));
        to_words<Bytes>(reals, length, first, first_line + line, words + line * length);
      }
      auto* output = static_cast<std::byte*>(launch.output.memory.handle);
      pack<Bytes>(interleave(words, spare_words, lines, length), frames.count * lines,
                  output + element_of(launch.output, first_line, first) * Bytes,
                  tiling.is_contiguous() ? 1 : launch.output.frame_stride);
    }
    if (!pass_.metered) return;
    for (Index line = 0; line < lines; ++line) {
      accumulate_atomically(static_cast<Meter*>(launch.meters.handle)[first_line + line], meters[line]);
    }
  }

  Meter set_level(const T* from, Index count, T gain, T* to) const {
    const T peak = amplify(from, count, gain, to);
    const Meter meter{.peak = static_cast<float>(peak),
                      .clipped = peak > highest_ ? count_outside(to, count, lowest_, highest_) : 0};
    if (pass_.clip == Clip::soft && peak > static_cast<T>(kSoftKnee)) soften(to, count);
    return meter;
  }

  template <Index Bytes, class Word>
  void to_words(const T* reals, Index count, Index first_frame, Index line, Word* words) const {
    if constexpr (Bytes == 8) {
      convert_reals<T, double>(reals, count, words);
    } else if (pass_.format == SampleFormat::f32) {
      convert_reals<T, float>(reals, count, words);
    } else if (pass_.dither == Dither::tpdf) {
      quantise<8 * Bytes, true>(reals, count, first_frame, line, words);
    } else {
      quantise<8 * Bytes, false>(reals, count, first_frame, line, words);
    }
  }

  EncodePass pass_;
  // The range of samples that do not count as clipped.
  T lowest_ = -std::numeric_limits<T>::infinity();
  T highest_ = std::numeric_limits<T>::infinity();
};

std::shared_ptr<const CpuKernel> make_encode(const EncodePass& pass) {
  return make_in_precision<EncodeKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_encode);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const EncodePass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_encode)(pass);
}

}  // namespace bandwright::internal
#endif
