// The launches of plain transforms as their kernels take them.
#pragma once

#include <array>
#include <cstdint>

#include "plan/transform_launch.h"

namespace bandwright::internal {

/// The host's side of the structure in kernels/line_arguments.cl.
struct LineArguments {
  using PerAxis = std::array<std::int64_t, LineGeometry::kMostAxes>;

  struct Side {
    std::int64_t offset = 0;
    std::int64_t point_stride = 0;
    std::int64_t index_stride = 0;  ///< Between one index of a mapped side and the next.
    std::int64_t whole_rows = 0;    ///< Its length is this many times the columns, plus `last_row`.
    std::int64_t last_row = 0;
    std::int64_t weights = 0;
    PerAxis axis_strides{};
    std::int64_t conjugated = 0;
  };

  Side input;
  Side output;
  PerAxis column_steps{};
  std::int64_t columns = 0;
  std::int64_t nyquist = 0;
  std::int64_t filter = 0;
  std::int64_t scale_bits = 0;
  std::array<std::uint32_t, LineGeometry::kMostAxes> counts{};
  std::uint32_t first_line = 0;  ///< Each work-group sets its own.
  std::uint32_t end_line = 0;
  std::uint32_t axes = 0;  ///< Those with a count of 1 are left out.
  std::uint32_t padding = 0;
};

LineArguments arguments_for(Precision precision, const TransformLaunch& launch);

/// The host's side of the structure in kernels/tandem_progress.cu. Memory's handles are CUDA's addresses.
struct TandemArguments {
  struct Link {
    std::array<Memory, 4> memory;
    LineArguments lines;
  };

  std::array<Link, TandemPass::kMostLinks> links;
  std::int64_t first_counter = 0;
  std::int64_t units = 0;
};

TandemArguments arguments_for(const TandemPass& pass, const TandemLaunch& launch);

}  // namespace bandwright::internal
