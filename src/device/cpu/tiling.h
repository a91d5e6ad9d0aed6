// How a decode or an encode is cut up. Its outer operand has any strides; the inner has contiguous lines.
#pragma once

#include <cstddef>

#include "device/cpu/lines.h"
#include "plan/launch.h"

namespace bandwright::internal {

/// A tile is some frames of a bundle of lines, small enough for the first cache. Interleaved lines form one
/// bundle, and any others a bundle each. An item is a few tiles in a row.
class Tiling {
 public:
  static constexpr Index kTileSamples = 4096;
  static constexpr Index kMostBundledLines = kTileSamples / kWidestLanes;
  /// Room for a tile of the widest words. The odd lines keep successive ones out of the same cache sets.
  static constexpr std::size_t kTileBytes = kTileSamples * 8 + 5 * 64;

  Tiling(const Launch& launch, const Operand& outer)
      : frames_(intersect(launch.frames, launch.output.frames)),
        bundle_lines_(is_bundled(launch.lines, outer) ? launch.lines : 1),
        bundles_(launch.lines / bundle_lines_),
        tile_frames_(round_down(kTileSamples / bundle_lines_, kWidestLanes)),
        contiguous_(outer.frame_stride == bundle_lines_) {}

  [[nodiscard]] Index items() const { return bundles_ * divide_up(frames_.count, item_frames()); }
  [[nodiscard]] Index first_line(Index item) const { return item % bundles_ * bundle_lines_; }

  [[nodiscard]] Span frames_of(Index item) const {
    return intersect({frames_.first + item / bundles_ * item_frames(), item_frames()}, frames_);
  }

  [[nodiscard]] Index bundle_lines() const { return bundle_lines_; }
  [[nodiscard]] Index tile_frames() const { return tile_frames_; }
  /// Whether a tile's samples follow one another in the outer operand.
  [[nodiscard]] bool is_contiguous() const { return contiguous_; }

 private:
  static bool is_bundled(Index lines, const Operand& outer) {
    return outer.line_stride == 1 && outer.frame_stride == lines && lines > 0 && lines <= kMostBundledLines;
  }

  [[nodiscard]] Index item_frames() const { return 8 * tile_frames_; }

  Span frames_;
  Index bundle_lines_;
  Index bundles_;
  Index tile_frames_;
  bool contiguous_;
};

}  // namespace bandwright::internal
