// The arguments of one run of a pass.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/integers.h"

namespace bandwright::internal {

/// A device's name for some memory: a host address, a CUdeviceptr or a cl_mem. It owns nothing.
struct Memory {
  void* handle = nullptr;
};

/// Host memory, for a device that shares it. Passes never write to their input.
inline Memory host_memory(const void* address) { return {const_cast<void*>(address)}; }

/// A stretch of frames. All passes share one time line, counted from the signal's frame 0.
struct Span {
  Index first = 0;
  Index count = 0;

  [[nodiscard]] constexpr Index end() const { return first + count; }
  bool operator==(const Span&) const = default;
};

constexpr Span intersect(Span a, Span b) {
  const Index first = std::max(a.first, b.first);
  return {first, std::max<Index>(0, std::min(a.end(), b.end()) - first)};
}

/// Lines of samples: a window on the time line. Outside `frames`, reads give zero and writes are dropped.
/// Frame f of line l is element `offset + l line_stride + (f - frames.first) frame_stride`.
///
/// In a ring an element is a block's whole spectrum, or all its rows; `frames.count` is the number of slots,
/// and block b lies in slot b modulo that.
struct Operand {
  Memory memory;
  Index offset = 0;
  Index line_stride = 0;
  Index frame_stride = 1;  ///< Other than 1 only on the outer side of a decode or an encode.
  Span frames;
};

/// One product in a pass's sum.
struct Term {
  std::int32_t input = 0;
  std::int32_t output = 0;
  std::int32_t filter = 0;  ///< Which spectrum, or for a mix which gain, in `Launch::filters`.
  std::int32_t delay = 0;   ///< In blocks, or for a mix in frames.
};

/// The terms that one line of a pass works on. They share an input where the pass loads samples and
/// transforms them, and an output otherwise; `line` is that input or output.
struct Route {
  std::int32_t line = 0;
  std::int32_t first_term = 0;
  std::int32_t terms = 0;
};

/// What an encode has seen of one line, before clipping.
struct Meter {
  float peak = 0;  ///< Compared by its bits, so that infinity and NaN win.
  std::uint32_t clipped = 0;
};

struct Launch {
  Operand input;
  Operand output;
  Span frames;      ///< What to compute. For a spectral pass it begins at a multiple of `hop`.
  Index lines = 0;  ///< How many routes or, for a pass without terms, lines.
  Index hop = 0;
  double gain = 1;  ///< Of an encode.
  Memory routes;
  Memory terms;
  Memory filters;
  Memory meters;
};

constexpr Index blocks_of(const Launch& launch) { return divide_up(launch.frames.count, launch.hop); }

/// Where a block, counted from the launch's first, lies in a ring.
constexpr Index slot_of(const Launch& launch, Index block, const Operand& ring) {
  return wrap_around(launch.frames.first / launch.hop + block, ring.frames.count);
}

}  // namespace bandwright::internal
