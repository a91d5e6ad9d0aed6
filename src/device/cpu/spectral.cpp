#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/spectral.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>
#include <span>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/folded_transform-inl.h"
#include "device/cpu/lines.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// An item is one block of one route.
template <class T>
class SpectralKernel final : public FrameKernel {
 public:
  explicit SpectralKernel(const SpectralPass& pass)
      : pass_(pass), length_(Index{2} * pass.points), transform_(pass.points) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return 3 * length_ * sizeof(T); }
  [[nodiscard]] std::size_t table_bytes() const override { return transform_.table_bytes(); }
  [[nodiscard]] Index items(const Launch& launch) const override { return launch.lines * blocks_of(launch); }

  void run(const Launch& launch, Index item, void* memory) const noexcept override {
    const Index line = item % launch.lines;
    const Index block = item / launch.lines;
    const Route route = static_cast<const Route*>(launch.routes.handle)[line];
    auto* const reals = static_cast<T*>(memory);
    const Scratch scratch{.spectrum = reals, .work = reals + length_, .samples = reals + 2 * length_};

    if (pass_.load == SpectralPass::Load::spectra) {
      sum_products(launch, block, terms_of(launch, route), scratch);
      store_block(Rows<T>{scratch.spectrum}, launch, route.line, block, scratch);
      return;
    }
    const Span frames{launch.frames.first + (block + 1) * launch.hop - length_, length_};
    const T* samples = read_line(launch.input, route.line, frames, length_, scratch.samples);
    if (pass_.store == SpectralPass::Store::spectra) {
      transform_.forward(samples, spectrum_in(launch.output, line, slot_of(launch, block, launch.output)));
      return;
    }
    transform_.forward(samples, scratch.spectrum);
    for (const Term& term : terms_of(launch, route)) {
      store_block(ProductRows<T>{scratch.spectrum, filter_of(launch, term)}, launch, term.output, block,
                  scratch);
    }
  }

 private:
  // Terms are added in batches, so that rounding errors hardly grow with their number.
  static constexpr std::size_t kBatchTerms = 32;
  // Reals of a spectrum that are summed at a time, in the first cache.
  static constexpr Index kSliceReals = 2048;

  /// Each has room for a block.
  struct Scratch {
    T* spectrum;
    T* work;
    T* samples;
  };

  static std::span<const Term> terms_of(const Launch& launch, Route route) {
    return {static_cast<const Term*>(launch.terms.handle) + route.first_term,
            static_cast<std::size_t>(route.terms)};
  }

  [[nodiscard]] const T* filter_of(const Launch& launch, const Term& term) const {
    return static_cast<const T*>(launch.filters.handle) + term.filter * length_;
  }

  [[nodiscard]] T* spectrum_in(const Operand& ring, Index line, Index slot) const {
    return static_cast<T*>(ring.memory.handle) + (ring.offset + line * ring.line_stride + slot) * length_;
  }

  void sum_products(const Launch& launch, Index block, std::span<const Term> terms, Scratch scratch) const {
    const Index newest = slot_of(launch, block, launch.input);
    const Index reals = std::min(length_, kSliceReals);
    for (Index first = 0; first < length_; first += reals) {
      T* total = scratch.spectrum + first;
      for (std::size_t done = 0; done < terms.size(); done += kBatchTerms) {
        const std::span<const Term> batch = terms.subspan(done, std::min(kBatchTerms, terms.size() - done));
        sum_batch(launch, newest, batch, {first, reals}, done == 0 ? total : scratch.work);
        if (done == 0) continue;
        for (Index i = 0; i < reals; i += kLanes<T>)
          store(hn::Add(load(total + i), load(scratch.work + i)), total + i);
      }
    }
  }

  void sum_batch(const Launch& launch, Index newest, std::span<const Term> terms, Span reals, T* sum) const {
    std::fill_n(sum, reals.count, T{0});
    for (const Term& term : terms) {
      const Index slot = newest - term.delay + (newest < term.delay ? launch.input.frames.count : 0);
      const T* spectrum = spectrum_in(launch.input, term.input, slot) + reals.first;
      const T* filter = filter_of(launch, term) + reals.first;
      for (Index row = 0; row < reals.count / (2 * kLanes<T>); ++row) {
        store_row(multiply_add(load_row(spectrum, row), load_row(filter, row), load_row(sum, row)), sum, row);
      }
    }
  }

  template <class Spectrum>
  void store_block(Spectrum spectrum, const Launch& launch, Index line, Index block, Scratch scratch) const {
    const Span frames = intersect({launch.frames.first + block * launch.hop, launch.hop}, launch.frames);
    const Index overlap = length_ - launch.hop;
    const Index dropped = round_down(overlap, kLanes<T>);
    const bool in_place = dropped == overlap && frames.count == launch.hop && holds(launch.output, frames);
    T* samples = in_place ? address_of<T>(launch.output, line, frames.first) : scratch.samples;
    transform_.inverse(spectrum, scratch.work,
                       {.samples = samples, .points = pass_.points, .dropped = dropped});
    if (!in_place) write_line(samples + (overlap - dropped), launch.output, line, frames);
  }

  SpectralPass pass_;
  Index length_;  // Reals in a block, and in a spectrum.
  FoldedTransform<T> transform_;
};

std::shared_ptr<const CpuKernel> make_spectral(const SpectralPass& pass) {
  return make_in_precision<SpectralKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_spectral);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const SpectralPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_spectral)(pass);
}

}  // namespace bandwright::internal
#endif
