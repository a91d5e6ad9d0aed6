// The passes of a PlanePass that run along rows. An item is two vectors of rows: one in the lines' real
// parts, and one in their imaginary parts.

#if defined(BANDWRIGHT_PLANE_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PLANE_ROWS_INL_H
#undef BANDWRIGHT_PLANE_ROWS_INL_H
#else
#define BANDWRIGHT_PLANE_ROWS_INL_H
#endif

#include "core/aligned_memory.h"
#include "device/cpu/cpu_kernel.h"
#include "device/cpu/pixel_codec.h"
#include "device/cpu/plane_transform-inl.h"
#include "device/cpu/rules-inl.h"
#include "device/cpu/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// Gets a square of vectors by number, and puts its transpose.
template <class T, class Get, class Put>
HWY_INLINE void move_transposed(const Get& get, const Put& put) {
  Vector<T> square[kLanes<T>];
  BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) square[i] = get(i);
  transpose<T>(square);
  BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) put(square[i], i);
}

template <class T>
class RowsKernel final : public ImageKernel {
 public:
  explicit RowsKernel(const PlanePass& pass)
      : pass_(pass), transform_(pass), codec_(codec_for<T>(pass.type)) {}

  [[nodiscard]] std::size_t scratch_bytes() const override {
    return (kLanes<T> * kStagePitch + (pass_.points + 1) * kRow) * sizeof(T);
  }
  [[nodiscard]] std::size_t table_bytes() const override { return 4 * pass_.points * sizeof(T); }
  [[nodiscard]] Index items(const ImageLaunch& launch) const override {
    return launch.geometry.planes * divide_up(launch.geometry.input.height, kRow);
  }

  void run(const ImageLaunch& launch, Index item, void* scratch) const noexcept override {
    const Index tiles = divide_up(launch.geometry.input.height, kRow);
    T* const stage = static_cast<T*>(scratch);
    const Tile tile{launch, item / tiles, item % tiles * kRow, stage, {stage + kLanes<T> * kStagePitch}};
    if (pass_.step == PlanePass::Step::rows_forward) {
      load_pixels(tile);
    } else {
      load_spectra(tile);
      transform_.inverse(tile.rows, launch);
      if (pass_.step == PlanePass::Step::rows_inverse) return store_pixels(tile);
      apply_rule(tile);
    }
    transform_.forward(tile.rows, launch);
    store_spectra(tile);
  }

 private:
  static constexpr Index kRow = 2 * kLanes<T>;
  // Pixels wait as reals in a stage that fits the first cache. Its odd pitch spreads them over the cache's
  // sets.
  static constexpr Index kStageColumns = 256;
  static constexpr Index kStagePitch = kStageColumns + kWidestRun;

  struct Tile {
    const ImageLaunch& launch;
    Index plane;
    Index first_row;
    T* stage;
    Rows<T> rows;
  };

  [[nodiscard]] bool is_cosine() const { return pass_.extension == Extension::cosine; }

  /// Where a stage's worth of a row begins. It also asks for the next, since rows take turns too quickly for
  /// the processor to.
  [[nodiscard]] std::byte* run_of(const Tile& tile, Memory memory, const Planes& pixels, Index row,
                                  Index column) const {
    constexpr Index kMostChannels = 4;
    std::byte* const first = pixel_at(memory, pixels, pass_.type, tile.plane,
                                      is_cosine() ? even_then_odd(row, pixels.height) : row, column);
    if (pixels.column_stride > kMostChannels || column + kStageColumns >= pixels.width) return first;
    const Index bytes = kStageColumns * pixels.column_stride * bytes_of(pass_.type);
    for (Index byte = bytes; byte < 2 * bytes; byte += kAlignment) __builtin_prefetch(first + byte);
    return first;
  }

  /// Where a square's columns are among the line's reals. Those past the width get the spare row.
  HWY_INLINE void find_points(Index first, Index width, Index* places) const {
    const bool cosine = is_cosine();
    const Index spare = pass_.points;
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) {
      const Index column = first + i;
      const Index point = !cosine ? column : column % 2 == 0 ? column / 2 : width - 1 - column / 2;
      places[i] = (column < width ? point : spare) * kRow;
    }
  }

  /// Those columns of one part of the rows, from the stage into the line.
  HWY_NOINLINE void leave_stage(const Tile& tile, Index part, Span columns, Index width) const {
    for (Index column = 0; column < columns.count; column += kLanes<T>) {
      Index places[kLanes<T>];
      find_points(columns.first + column, width, places);
      const T* from = tile.stage + column;
      T* to = tile.rows.rows + part;
      move_transposed<T>([&](Index lane) HWY_ATTR { return load(from + lane * kStagePitch); },
                         [&](Vector<T> point, Index i) HWY_ATTR { store(point, to + places[i]); });
    }
  }

  HWY_NOINLINE void enter_stage(const Tile& tile, Index part, Span columns, Index width) const {
    for (Index column = 0; column < columns.count; column += kLanes<T>) {
      Index places[kLanes<T>];
      find_points(columns.first + column, width, places);
      const T* from = tile.rows.rows + part;
      T* to = tile.stage + column;
      move_transposed<T>([&](Index i) HWY_ATTR { return load(from + places[i]); },
                         [&](Vector<T> row, Index lane) HWY_ATTR { store(row, to + lane * kStagePitch); });
    }
  }

  HWY_NOINLINE void load_pixels(const Tile& tile) const {
    const Planes& pixels = tile.launch.geometry.input;
    for (Index part = 0; part < kRow; part += kLanes<T>) {
      for (Index first = 0; first < pixels.width; first += kStageColumns) {
        const Index count = std::min(kStageColumns, pixels.width - first);
        for (Index lane = 0; lane < kLanes<T>; ++lane) {
          // Rows past the last repeat it.
          const Index row = std::min(tile.first_row + part + lane, pixels.height - 1);
          codec_.decode(run_of(tile, tile.launch.input, pixels, row, first), pixels.column_stride, count,
                        tile.stage + lane * kStagePitch);
        }
        leave_stage(tile, part, {first, count}, pixels.width);
      }
    }
    if (pass_.extension == Extension::padded)
      pad_line(tile.rows, pixels.width, pass_.length, tile.launch, tile.launch.geometry.indices.columns);
  }

  HWY_NOINLINE void store_pixels(const Tile& tile) const {
    const Planes& pixels = tile.launch.geometry.output;
    const Levels<T> levels(pass_.finish, tile.launch, tile.plane);
    tile.rows.put(tile.rows.get(0), pass_.points);
    for (Index part = 0; part < kRow && tile.first_row + part < pixels.height; part += kLanes<T>) {
      for (Index first = 0; first < pixels.width; first += kStageColumns) {
        const Index count = std::min(kStageColumns, pixels.width - first);
        enter_stage(tile, part, {first, count}, pixels.width);
        for (Index lane = 0, row = tile.first_row + part; lane < kLanes<T> && row < pixels.height;
             ++lane, ++row) {
          codec_.encode(tile.stage + lane * kStagePitch, count, levels,
                        run_of(tile, tile.launch.output, pixels, row, first), pixels.column_stride);
        }
      }
    }
  }

  HWY_NOINLINE void apply_rule(const Tile& tile) const {
    const Planes& pixels = tile.launch.geometry.held;
    tile.rows.put(tile.rows.get(0), pass_.points);
    for (Index part = 0; part < kRow; part += kLanes<T>) {
      for (Index first = 0; first < pixels.width; first += kStageColumns) {
        const Index count = std::min(kStageColumns, pixels.width - first);
        enter_stage(tile, part, {first, count}, pixels.width);
        for (Index lane = 0, row = tile.first_row + part; lane < kLanes<T>; ++lane, ++row) {
          T* const values = tile.stage + lane * kStagePitch;
          // Rows past the last hold rounding noise, which may dwarf what the rule makes of their partners.
          if (row >= pixels.height) {
            std::fill_n(values, count, T{0});
          } else {
            RowRule<T>(tile.launch, tile.plane, row, first).apply(pass_.rule, values, count);
          }
        }
        leave_stage(tile, part, {first, count}, pixels.width);
      }
    }
  }

  // Both of these go through the stage, which holds four squares: the real and the imaginary parts of the
  // upper rows' bins, and then of the lower rows'.
  static constexpr Index square_at(Index square, Index row) { return (square * kLanes<T> + row) * kLanes<T>; }
  static constexpr Index bins_at(Index square, Index lane) {
    return (square / 2 * kLanes<T> + lane) * kRow + square % 2 * kLanes<T>;
  }

  // A tile's bins in each strip are too few for the processor to see the next ones coming. This asks for the
  // i-th share of them.
  static HWY_INLINE void fetch_ahead(const T* bins, Index i) {
    const auto* share = reinterpret_cast<const char*>(bins + 2 * kRow * i);
    BANDWRIGHT_UNROLL for (std::size_t byte = 0; byte < 2 * kRow * sizeof(T); byte += kAlignment)
        __builtin_prefetch(share + byte, 0, 2);
  }

  /// In the strip that has this column, or else the last.
  static T* bins_of(const Tile& tile, Memory memory, const Planes& spectrum, Index column) {
    return strip_of<T>(memory, spectrum, tile.plane, std::min(column, spectrum.width - 1) / kLanes<T>).rows +
           tile.first_row * kRow;
  }

  HWY_NOINLINE void store_spectra(const Tile& tile) const {
    const Planes& spectrum = tile.launch.geometry.output;
    T* const stage = tile.stage;
    for (Index first = 0; first < spectrum.width; first += kLanes<T>) {
      const T* ahead = bins_of(tile, tile.launch.output, spectrum, first + kLanes<T>);
      for (Index i = 0; i < kLanes<T>; ++i) {
        fetch_ahead(ahead, i);
        // Columns past the last repeat it.
        const Index frequency = std::min(first + i, spectrum.width - 1);
        const Complex<T> z = tile.rows.get(transform_.row_of(frequency));
        const Complex<T> mirror = tile.rows.get(transform_.mirror_row_of(frequency));
        store(hn::Add(z.re, mirror.re), stage + square_at(0, i));
        store(hn::Sub(z.im, mirror.im), stage + square_at(1, i));
        store(hn::Add(z.im, mirror.im), stage + square_at(2, i));
        store(hn::Sub(mirror.re, z.re), stage + square_at(3, i));
      }
      T* const bins = bins_of(tile, tile.launch.output, spectrum, first);
      for (Index square = 0; square < 4; ++square) {
        move_transposed<T>([&](Index i) HWY_ATTR { return load(stage + square_at(square, i)); },
                           [&](Vector<T> row, Index lane)
                               HWY_ATTR { store(row, bins + bins_at(square, lane)); });
      }
    }
  }

  HWY_NOINLINE void load_spectra(const Tile& tile) const {
    const Planes& spectrum = tile.launch.geometry.input;
    T* const stage = tile.stage;
    for (Index first = 0; first < spectrum.width; first += kLanes<T>) {
      const T* bins = bins_of(tile, tile.launch.input, spectrum, first);
      const T* ahead = bins_of(tile, tile.launch.input, spectrum, first + 2 * kLanes<T>);
      for (Index square = 0; square < 4; ++square) {
        move_transposed<T>([&](Index lane) HWY_ATTR { return load(bins + bins_at(square, lane)); },
                           [&](Vector<T> column, Index i)
                               HWY_ATTR { store(column, stage + square_at(square, i)); });
      }
      for (Index i = 0; i < kLanes<T> && first + i < spectrum.width; ++i) {
        fetch_ahead(ahead, i);
        const Complex<T> top = {load(stage + square_at(0, i)), load(stage + square_at(1, i))};
        const Complex<T> bottom = {load(stage + square_at(2, i)), load(stage + square_at(3, i))};
        tile.rows.put({hn::Add(top.re, bottom.im), hn::Sub(bottom.re, top.im)},
                      transform_.mirror_row_of(first + i));
        tile.rows.put({hn::Sub(top.re, bottom.im), hn::Add(top.im, bottom.re)}, transform_.row_of(first + i));
      }
    }
  }

  PlanePass pass_;
  PlaneTransform<T> transform_;
  PixelCodec<T> codec_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
