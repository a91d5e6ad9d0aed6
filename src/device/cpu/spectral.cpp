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

/// An item is one row of one block of one route.
template <class T>
class SpectralKernel final : public FrameKernel {
 public:
  explicit SpectralKernel(const SpectralPass& pass)
      : pass_(pass), length_(Index{2} * pass.points), transform_(pass.points) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return 3 * length_ * sizeof(T); }
  [[nodiscard]] std::size_t table_bytes() const override { return transform_.table_bytes(); }

  [[nodiscard]] Index items(const Launch& launch) const override {
    return launch.lines * blocks_of(launch) * pass_.rows;
  }

  void run(const Launch& launch, Index item, void* memory) const noexcept override {
    const Index line = item % launch.lines;
    const Place place{.block = item / launch.lines % blocks_of(launch),
                      .row = item / launch.lines / blocks_of(launch)};
    const Route route = static_cast<const Route*>(launch.routes.handle)[line];
    auto* const reals = static_cast<T*>(memory);
    const Scratch scratch{.spectrum = reals, .work = reals + length_, .samples = reals + 2 * length_};

    if (pass_.load == SpectralPass::Load::spectra) {
      sum_products(launch, place, terms_of(launch, route), scratch);
      store_block(Rows<T>{scratch.spectrum}, launch, route.line, place, scratch);
      return;
    }
    if (pass_.store == SpectralPass::Store::spectra) {
      load_block(launch, route.line, place, scratch, in_ring(launch, launch.output, line, place));
      return;
    }
    load_block(launch, route.line, place, scratch, scratch.spectrum);
    for (const Term& term : terms_of(launch, route)) {
      store_block(ProductRows<T>{scratch.spectrum, filter_of(launch, term, place.row)}, launch, term.output,
                  place, scratch);
    }
  }

 private:
  // Terms are added in batches, so that rounding errors hardly grow with their number.
  static constexpr std::size_t kBatchTerms = 32;
  // Reals of a spectrum that are summed at a time, in the first cache.
  static constexpr Index kSliceReals = 2048;

  struct Place {
    Index block;
    Index row;
  };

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

  [[nodiscard]] const T* filter_of(const Launch& launch, const Term& term, Index row) const {
    return static_cast<const T*>(launch.filters.handle) + (Index{term.filter} * pass_.rows + row) * length_;
  }

  [[nodiscard]] T* in_slot(const Operand& ring, Index line, Index slot, Index row) const {
    const Index block = ring.offset + line * ring.line_stride + slot;
    return static_cast<T*>(ring.memory.handle) + (block * pass_.rows + row) * length_;
  }

  [[nodiscard]] T* in_ring(const Launch& launch, const Operand& ring, Index line, Place place) const {
    return in_slot(ring, line, slot_of(launch, place.block, ring), place.row);
  }

  void load_block(const Launch& launch, Index line, Place place, Scratch scratch, T* spectrum) const {
    if (pass_.rows > 1) {
      transform_.forward(Rows<T>{in_ring(launch, launch.input, line, place)}, spectrum);
      return;
    }
    const Span frames{launch.frames.first + (place.block + 1) * launch.hop - length_, length_};
    const T* samples = read_line(launch.input, line, frames, length_, scratch.samples);
    transform_.forward(Fold<T>{samples, pass_.points}, spectrum);
  }

  void sum_products(const Launch& launch, Place place, std::span<const Term> terms, Scratch scratch) const {
    const Index newest = slot_of(launch, place.block, launch.input);
    const Index reals = std::min(length_, kSliceReals);
    for (Index first = 0; first < length_; first += reals) {
      T* total = scratch.spectrum + first;
      for (std::size_t done = 0; done < terms.size(); done += kBatchTerms) {
        const std::span<const Term> batch = terms.subspan(done, std::min(kBatchTerms, terms.size() - done));
        sum_batch(launch, newest, batch, {place.row * length_ + first, reals},
                  done == 0 ? total : scratch.work);
        if (done == 0) continue;
        for (Index i = 0; i < reals; i += kLanes<T>)
          store(hn::Add(load(total + i), load(scratch.work + i)), total + i);
      }
    }
  }

  /// `reals` count from the start of a block.
  void sum_batch(const Launch& launch, Index newest, std::span<const Term> terms, Span reals, T* sum) const {
    std::fill_n(sum, reals.count, T{0});
    for (const Term& term : terms) {
      const Index slot = newest - term.delay + (newest < term.delay ? launch.input.frames.count : 0);
      const T* spectrum = in_slot(launch.input, term.input, slot, 0) + reals.first;
      const T* filter = filter_of(launch, term, 0) + reals.first;
      for (Index row = 0; row < reals.count / (2 * kLanes<T>); ++row) {
        store_row(multiply_add(load_row(spectrum, row), load_row(filter, row), load_row(sum, row)), sum, row);
      }
    }
  }

  template <class Spectrum>
  void store_block(Spectrum spectrum, const Launch& launch, Index line, Place place, Scratch scratch) const {
    if (pass_.rows > 1) {
      transform_.inverse(spectrum, scratch.work, Rows<T>{in_ring(launch, launch.output, line, place)});
      return;
    }
    const Span frames =
        intersect({launch.frames.first + place.block * launch.hop, launch.hop}, launch.frames);
    const Index overlap = length_ - launch.hop;
    const Index dropped = round_down(overlap, kLanes<T>);
    const bool in_place = dropped == overlap && frames.count == launch.hop && holds(launch.output, frames);
    T* samples = in_place ? address_of<T>(launch.output, line, frames.first) : scratch.samples;
    transform_.inverse(spectrum, scratch.work,
                       Unfold<T>{.samples = samples, .points = pass_.points, .dropped = dropped});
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
