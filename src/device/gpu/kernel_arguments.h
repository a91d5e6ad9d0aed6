// A Launch as a kernel takes it: the host's side of kernels/arguments.cl.
#pragma once

#include <cstdint>

#include "plan/launch.h"
#include "plan/pass.h"

namespace bandwright::internal {

/// A real of that precision, as a device may lack the other.
std::int64_t bits_of(double value, Precision precision);

/// Throws if one launch cannot have that many work-groups.
Index checked_groups(Index groups);

struct KernelArguments {
  struct Window {
    std::int64_t offset = 0;
    std::int64_t line_stride = 0;
    std::int64_t frame_stride = 0;
    Span frames;
  };

  Window input;
  Window output;
  Span frames;  ///< Only those that the output holds, for an element-wise pass.
  std::int64_t gain_bits = 0;
  std::int32_t lines = 0;
  std::int32_t hop = 0;
  std::int32_t blocks = 0;
  std::int32_t input_slot = 0;  ///< Where the first block lies, if that side is a ring.
  std::int32_t output_slot = 0;
  std::int32_t lines_across = 0;  ///< See kernels/walk.cl.
  std::int32_t groups_along = 0;
  std::int32_t padding = 0;
};

struct Grid {
  Index groups = 0;  ///< 0 where there is nothing to do.
  KernelArguments arguments;
};

Grid grid_for(const Pass& pass, int lanes, int tile, const Launch& launch);

}  // namespace bandwright::internal
