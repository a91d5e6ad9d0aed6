#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/columns.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>

#include "device/cpu/column_twiddles-inl.h"
#include "device/cpu/cpu_kernel.h"
#include "device/cpu/folded_stages-inl.h"
#include "device/cpu/lines.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// An item is a tile of one block of one route: all the points of some neighbouring columns. Copied together,
/// they are a folded block themselves, whose first stages are the columns' transforms. In the ring, rows lie
/// in the order in which those stages leave them, as vectors of real and of imaginary parts in turn.
template <class T>
class ColumnKernel final : public FrameKernel {
 public:
  explicit ColumnKernel(const ColumnPass& pass)
      : ColumnKernel(pass, make_column_tables(pass.points, width_of(pass) / kLanes<T>)) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return 2 * (points_ + 1) * width_ * sizeof(T); }
  [[nodiscard]] std::size_t table_bytes() const override { return twiddles_.bytes(); }

  [[nodiscard]] Index items(const Launch& launch) const override {
    return launch.lines * blocks_of(launch) * (columns_ / width_);
  }

  void run(const Launch& launch, Index item, void* scratch) const noexcept override {
    const Index tiles = columns_ / width_;
    const Index route = item / tiles % launch.lines;
    const Index block = item / tiles / launch.lines;
    const Index column = item % tiles * width_;
    const Index line = static_cast<const Route*>(launch.routes.handle)[route].line;
    const Operand& ring = splits_ ? launch.output : launch.input;
    T* const rows = static_cast<T*>(ring.memory.handle) + 2 * column +
                    (ring.offset + route * ring.line_stride + slot_of(launch, block, ring)) * block_samples();
    const Index end = launch.frames.first + (block + 1) * launch.hop;
    const Index first_frame = end - block_samples() + column;

    auto* const tile = static_cast<T*>(scratch);
    const Rows<T> all{tile};
    const Index vectors = points_ * width_ / kLanes<T>;
    if (splits_) {
      gather(launch.input, line, first_frame, tile);
      for (std::size_t stage = 0; stage < stages_.size(); ++stage)
        stages_.template run<kForward>(stage, 0, vectors, all, all);
      twiddle<kForward>(tile, rows, column);
    } else {
      twiddle<kInverse>(tile, rows, column);
      for (std::size_t stage = stages_.size(); stage-- > 0;)
        stages_.template run<kInverse>(stage, 0, vectors, all, all);
      scatter(tile, launch.output, line, first_frame,
              intersect({end - launch.hop, launch.hop}, launch.frames));
    }
  }

 private:
  // A tile stays in the second-level cache, unless that would make its runs in memory too short.
  static constexpr Index kTileBytes = Index{1} << 18;
  static constexpr Index kLeastWidth = 256 / sizeof(T);
  static constexpr Index kMostWidth = 1024 / sizeof(T);
  static constexpr Index kLineReals = 64 / sizeof(T);
  // The hardware does not look ahead from one run to the next.
  static constexpr Index kPointsAhead = 2;

  static Index width_of(const ColumnPass& pass) {
    return std::clamp<Index>(kTileBytes / (2 * sizeof(T) * pass.points), kLeastWidth, kMostWidth);
  }

  ColumnKernel(const ColumnPass& pass, const TransformTables& tables)
      : splits_(pass.action == ColumnPass::Action::split),
        points_(pass.points),
        columns_(pass.columns),
        width_(width_of(pass)),
        stages_(tables),
        frequencies_(tables.frequencies),
        twiddles_(pass.points, make_column_twiddles(pass, kLanes<T>)) {}

  [[nodiscard]] Index block_samples() const { return 2 * points_ * columns_; }

  static void prefetch(const T* reals, Index count) {
    for (Index i = 0; i < count; i += kLineReals) hwy::Prefetch(reals + i);
  }

  void prefetch(const Operand& operand, Index line, Span frames) const {
    if (holds(operand, frames)) prefetch(address_of<T>(operand, line, frames.first), frames.count);
  }

  /// Run r of the block's samples holds real parts, and run `points_` + r the imaginary parts of the same.
  [[nodiscard]] T* run_in_tile(T* tile, Index run) const {
    return tile + 2 * width_ * (run % points_) + (run < points_ ? 0 : kLanes<T>);
  }

  void gather(const Operand& input, Index line, Index first_frame, T* tile) const {
    T* const spare = tile + 2 * points_ * width_;
    for (Index run = 0; run < 2 * points_; ++run) {
      const Span frames{first_frame + run * columns_, width_};
      prefetch(input, line, {frames.first + kPointsAhead * columns_, width_});
      const T* from = read_line(input, line, frames, width_, spare);
      T* to = run_in_tile(tile, run);
      for (Index i = 0; i < width_; i += kLanes<T>) store(load(from + i), to + 2 * i);
    }
  }

  void scatter(T* tile, const Operand& output, Index line, Index first_frame, Span wanted) const {
    T* const spare = tile + 2 * points_ * width_;
    for (Index run = 0; run < 2 * points_; ++run) {
      const Span frames{first_frame + run * columns_, width_};
      const Span kept = intersect(frames, wanted);
      if (kept.count == 0) continue;
      prefetch(output, line, {frames.first + kPointsAhead * columns_, width_});
      const bool in_place = kept == frames && holds(output, frames);
      const T* from = run_in_tile(tile, run);
      T* to = in_place ? address_of<T>(output, line, frames.first) : spare;
      for (Index i = 0; i < width_; i += kLanes<T>) store(load(from + 2 * i), to + i);
      if (!in_place) write_line(spare + (kept.first - frames.first), output, line, kept);
    }
  }

  /// From the tile to the ring's rows, or with kInverse back.
  template <int Sign>
  void twiddle(T* tile, T* rows, Index column) const {
    const Index vectors = width_ / kLanes<T>;
    std::array<TwiddleRows<T>, kMostWidth / kLanes<T>> twiddles;
    for (Index i = 0; i < vectors; ++i) twiddles[i] = twiddles_.rows_from(column + i * kLanes<T>);
    for (Index point = 0; point < points_; ++point, tile += 2 * width_, rows += 2 * columns_) {
      if (point + kPointsAhead < points_) prefetch(rows + 2 * kPointsAhead * columns_, 2 * width_);
      const Index frequency = frequencies_[point];
      for (Index i = 0; i < vectors; ++i) {
        const Complex<T> w = twiddles[i].coarse != nullptr ? twiddles[i].template get<true>(frequency)
                                                           : twiddles[i].template get<false>(frequency);
        if constexpr (Sign == kForward) {
          store_row(multiply(load_row(tile, i), w), rows, i);
        } else {
          store_row(multiply_conjugate(load_row(rows, i), w), tile, i);
        }
      }
    }
  }

  bool splits_;
  Index points_;
  Index columns_;
  Index width_;  // Columns in a tile.
  FoldedStages<T> stages_;
  std::vector<int> frequencies_;
  VectorTwiddles<T> twiddles_;
};

std::shared_ptr<const CpuKernel> make_columns(const ColumnPass& pass) {
  return make_in_precision<ColumnKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_columns);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const ColumnPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_columns)(pass);
}

}  // namespace bandwright::internal
#endif
