#include "fft/sweep.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "fft/batch.h"
#include "fft/splitting.h"
#include "fft/tandem.h"

namespace bandwright::internal {
namespace {

using Map = TransformPass::Map;

// Adjacent lines go through the passes in runs of at least this many, to use whole cache lines.
constexpr Index kAdjacentRun = 64;

/// An array as the passes see it.
struct Site {
  Role role = Role::source;
  Storage storage = Storage::interleaved;
  Index stride = 0;                  ///< From one index to the next.
  std::vector<Index> batch_strides;  ///< By the chunk's axes.
};

class SweepPlanner {
 public:
  SweepPlanner(const AxisJob& job, const Limits& limits)
      : job_(job), tandem_(limits.tandem), length_(job.lengths[job.axis]), working_(working_length(length_)) {
    const std::vector<LineAxis> axes = batch_axes(job.lengths, job.axis, job.from, job.to);
    const TransformLimits& transforms = limits.transforms(job.precision);
    const BatchShape shape = shape_of(axes);
    is_whole_ = job.kind == AxisKind::complex && !is_chirp() && job.to.storage == Storage::interleaved &&
                job.to.strides[job.axis] == 1 && transforms.fits_whole_line(length_);
    factors_ = is_whole_ ? std::vector{length_} : split_length(working_, shape, transforms);
    batch_first_ = factors_.size() == 1 ||
                   (shape.adjacent && 2 * shape.lines_in_a_run >= std::max(8, transforms.lines_abreast));
    if (!batch_first_) prefer_tandem(limits);

    const std::size_t own_axes = factors_.size() == 1 ? 0 : std::max<std::size_t>(2, factors_.size() - 1);
    Index lines = factors_.size() == 1 ? LineGeometry::kMostLines : limits.chunk_points / working_;
    if (batch_first_) lines = std::max(kAdjacentRun, round_down(lines, kAdjacentRun));
    batch_ = cut_batch(axes, LineGeometry::kMostAxes - own_axes, lines);
  }

  PlannedSweep plan() {
    sweep_ = {.source = job_.source, .target = job_.target, .loops = batch_.loops};
    const Site source = site_of(Role::source, job_.from, &LineAxis::input_stride);
    const Site target = site_of(Role::target, job_.to, &LineAxis::output_stride);
    const Site work = can_work_in_target() ? target : work_site();
    const std::size_t last = factors_.size() - 1;

    for (std::size_t pass = 0; pass <= last; ++pass) {
      sweep_.steps.push_back(step_of(pass, pass == 0 ? source : work,
                                     pass == last && (last == 0 || !is_chirp()) ? target : work));
    }
    if (is_chirp()) {
      FftStep& middle = sweep_.steps.back();
      middle.pass.filtered = true;
      middle.pass.store.twiddled = middle.pass.load.twiddled;
      middle.geometry.filter = add({.kind = Weights::Kind::filter, .length = length_, .padded = working_});
      for (std::size_t pass = last; pass-- > 0;)
        sweep_.steps.push_back(mirrored(step_of(pass, pass == 0 ? target : work, work)));
    }
    dress_load(sweep_.steps.front());
    dress_store(sweep_.steps.back());
    if (!batch_first_) join_in_tandem(sweep_, factors_.size(), tandem_);

    Index work_points = last > 0 && work.role == Role::work ? working_ : 0;
    for (const LineAxis& axis : batch_.inner) work_points *= axis.count;
    return {std::move(sweep_), work_points};
  }

 private:
  [[nodiscard]] bool is_chirp() const { return working_ != length_; }
  [[nodiscard]] Index nyquist() const { return length_ % 2 == 0 ? length_ / 2 : 0; }

  /// Whatever the size of the batch, so that it does not change a line's factors.
  void prefer_tandem(const Limits& limits) {
    // Three passes, two of them in tandem, beat two whose columns both come only a few at a time.
    const bool is_narrow =
        factors_.back() > limits.transforms(job_.precision).longest_column / 4 && !is_chirp();
    if (factors_.size() > 3) return;
    std::vector<Index> factors = split_for_tandem(working_, factors_.size(), job_.precision, limits);
    if (factors.empty() && is_narrow) factors = split_for_tandem(working_, 3, job_.precision, limits);
    if (!factors.empty()) factors_ = std::move(factors);
  }

  [[nodiscard]] BatchShape shape_of(const std::vector<LineAxis>& axes) const {
    if (axes.empty()) return {};
    const bool adjacent = std::abs(axes.front().output_stride) < std::abs(job_.to.strides[job_.axis]);
    return {.lines_in_a_run = axes.front().count, .adjacent = adjacent};
  }

  [[nodiscard]] bool can_work_in_target() const {
    const Index innermost = batch_first_ && !batch_.inner.empty() ? batch_.inner.front().output_stride
                                                                  : job_.to.strides[job_.axis];
    return job_.kind == AxisKind::complex && !is_chirp() && !job_.in_place && innermost == 1;
  }

  [[nodiscard]] Site site_of(Role role, const ArrayLayout& layout, Index LineAxis::* stride) const {
    Site site{.role = role, .storage = layout.storage, .stride = layout.strides[job_.axis]};
    for (const LineAxis& axis : batch_.inner) site.batch_strides.push_back(axis.*stride);
    return site;
  }

  [[nodiscard]] Site work_site() const {
    Site site{.role = Role::work, .stride = 1};
    Index extent = working_;
    for (const LineAxis& axis : batch_.inner) {
      const bool is_innermost = batch_first_ && site.batch_strides.empty();
      site.batch_strides.push_back(is_innermost ? 1 : extent);
      if (is_innermost) site.stride = axis.count;
      extent *= axis.count;
    }
    return site;
  }

  /// The product of the factors before that pass's.
  [[nodiscard]] Index done_before(std::size_t pass) const {
    return count_elements({factors_.begin(), factors_.begin() + static_cast<Index>(pass)});
  }

  [[nodiscard]] FftStep step_of(std::size_t pass, const Site& from, const Site& to) const {
    const Index points = factors_[pass];
    const Index done = done_before(pass);
    const Index columns = pass == 0 ? working_ / points : done;
    std::vector<LineAxis> axes;
    if (pass == 0) {
      for (std::size_t digit = factors_.size() - 1; digit > 0; --digit) {
        const Index weight = working_ / done_before(digit + 1);
        axes.push_back({factors_[digit], weight * from.stride, done_before(digit) * to.stride, weight});
      }
    } else {
      axes.push_back({done, from.stride, to.stride, 1});
      axes.push_back({working_ / (done * points), done * points * from.stride, done * points * to.stride, 0});
    }

    FftStep step{.from = from.role, .to = to.role};
    for (std::size_t i = 0; i < batch_.inner.size(); ++i) {
      const Index at = i == 0 && batch_first_ ? 0 : std::ssize(axes);
      axes.insert(axes.begin() + at, {batch_.inner[i].count, from.batch_strides[i], to.batch_strides[i]});
      if (batch_.is_chunked) step.chunked_axis = static_cast<int>(at);
    }
    step.geometry = {.input = {.point_stride = columns * from.stride},
                     .output = {.point_stride = done * to.stride},
                     .columns = columns};
    std::ranges::copy(axes, step.geometry.axes.begin());

    const LineAxis& first = step.geometry.axes.front();
    const auto is_adjacent = [&](Index line_stride, const TransformSide& side) {
      return first.count > 1 && (points == 1 || std::abs(line_stride) < std::abs(side.point_stride));
    };
    step.pass = {.precision = job_.precision,
                 .points = static_cast<int>(points),
                 .columns = pass == 0 ? 0 : columns,
                 .load = {.storage = from.storage,
                          .twiddled = pass > 0,
                          .lines_adjacent = is_adjacent(first.input_stride, step.geometry.input)},
                 .store = {.storage = to.storage,
                           .lines_adjacent = is_adjacent(first.output_stride, step.geometry.output)},
                 .whole = is_whole_};
    return step;
  }

  /// The DFT's matrix is symmetric, so the passes also make one when each is run from its end.
  static FftStep mirrored(FftStep step) {
    std::swap(step.from, step.to);
    std::swap(step.pass.load, step.pass.store);
    std::swap(step.geometry.input, step.geometry.output);
    for (LineAxis& axis : step.geometry.axes) std::swap(axis.input_stride, axis.output_stride);
    return step;
  }

  /// Returns where it begins. Tables that are the same are shared.
  Index add(Weights weights) {
    for (const Weights& earlier : sweep_.weights) {
      weights.offset = earlier.offset;
      if (weights == earlier) return earlier.offset;
    }
    weights.offset = points_of(sweep_.weights);
    sweep_.weights.push_back(weights);
    return weights.offset;
  }

  void weigh(TransformPass::Side& kind, TransformSide& side, const Weights& weights) {
    kind.weighted = weights.chirp || weights.cosine;
    if (kind.weighted) side.weights = add(weights);
    if (kind.weighted && kind.map == Map::none) kind.map = Map::bounded;
  }

  // A real signal is twice the real part of the transform of its half spectrum. A DCT-II is twice the real
  // part of the transform of its points, even then odd, times exp(-i pi k / 2N); a DCT-III is the transpose.
  void dress_load(FftStep& step) {
    TransformSide& side = step.geometry.input;
    side.length = length_;
    side.conjugated = job_.inverse;
    if (job_.kind == AxisKind::dct2) step.pass.load.map = Map::even_then_odd;
    if (job_.kind == AxisKind::from_half_spectrum) {
      step.pass.load.map = Map::half_spectrum;
      side.length = length_ / 2 + 1;
      side.conjugated = true;
      step.geometry.nyquist = nyquist();
    }
    const bool cosine = job_.kind == AxisKind::dct3;
    weigh(step.pass.load, side,
          {.length = length_,
           .chirp = is_chirp(),
           .cosine = cosine,
           .first = cosine ? 0.5 : 1,
           .orthonormal = cosine && job_.orthonormal});
  }

  void dress_store(FftStep& step) {
    TransformSide& side = step.geometry.output;
    const bool halves = job_.kind == AxisKind::to_half_spectrum;
    side.length = halves ? length_ / 2 + 1 : length_;
    // A filtered pass leaves the conjugate of the convolution.
    side.conjugated = job_.inverse != is_chirp();
    step.geometry.scale = job_.kind == AxisKind::complex || halves ? job_.scale : 2 * job_.scale;
    if (halves) {
      step.pass.store.map = Map::half_spectrum;
      step.geometry.nyquist = nyquist();
    }
    if (job_.kind == AxisKind::dct3) step.pass.store.map = Map::even_then_odd;
    const bool cosine = job_.kind == AxisKind::dct2;
    weigh(step.pass.store, side,
          {.length = length_,
           .chirp = is_chirp(),
           .cosine = cosine,
           .orthonormal = cosine && job_.orthonormal,
           .conjugated = is_chirp()});
  }

  const AxisJob& job_;
  TandemLimits tandem_;
  Index length_;
  Index working_;
  std::vector<Index> factors_;
  bool is_whole_ = false;
  // Whether neighbouring lanes take lines of the batch, and not columns of one line.
  bool batch_first_ = false;
  Batch batch_;
  Sweep sweep_;
};

}  // namespace

PlannedSweep plan_sweep(const AxisJob& job, const Limits& limits) { return SweepPlanner(job, limits).plan(); }

}  // namespace bandwright::internal
