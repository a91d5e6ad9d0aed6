#pragma once

#include <algorithm>
#include <array>

#include "plan/transform_launch.h"

namespace bandwright::internal {

/// Up to a vector of lines that follow one another along a launch's first axis.
struct LineTile {
  Index input = 0;  ///< The first line's first element.
  Index output = 0;
  Index column = 0;
  Index lines = 0;
};

/// Counts through a launch's tiles.
class LineTiles {
 public:
  static Index count(const TransformLaunch& launch, Index lanes) {
    Index tiles = divide_up(launch.geometry.axes[0].count, lanes);
    for (std::size_t axis = 1; axis < launch.geometry.axes.size(); ++axis)
      tiles *= launch.geometry.axes[axis].count;
    return tiles;
  }

  LineTiles(const TransformLaunch& launch, Index lanes, Index first)
      : axes_(launch.geometry.axes),
        lanes_(lanes),
        tile_{.input = launch.input_offset, .output = launch.output_offset} {
    for (std::size_t axis = 0; first > 0; ++axis) {
      const Index steps = divide_up(axes_[axis].count, step_of(axis));
      move(axis, first % steps * step_of(axis));
      first /= steps;
    }
  }

  [[nodiscard]] LineTile tile() const {
    LineTile tile = tile_;
    tile.lines = std::min(lanes_, axes_[0].count - indices_[0]);
    return tile;
  }

  void next() {
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      const bool has_more = indices_[axis] + step_of(axis) < axes_[axis].count;
      move(axis, has_more ? step_of(axis) : -indices_[axis]);
      if (has_more) return;
    }
  }

 private:
  [[nodiscard]] Index step_of(std::size_t axis) const { return axis == 0 ? lanes_ : 1; }

  void move(std::size_t axis, Index lines) {
    indices_[axis] += lines;
    tile_.input += lines * axes_[axis].input_stride;
    tile_.output += lines * axes_[axis].output_stride;
    tile_.column += lines * axes_[axis].column_step;
  }

  const std::array<LineAxis, LineGeometry::kMostAxes>& axes_;
  Index lanes_;
  LineTile tile_;
  std::array<Index, LineGeometry::kMostAxes> indices_{};
};

}  // namespace bandwright::internal
