// Reading and writing stretches of an Operand's contiguous lines, as its window demands.
#pragma once

#include <algorithm>

#include "plan/launch.h"

namespace bandwright::internal {

/// Lanes of the widest vector of the narrowest word. Loops run over multiples of this, with no remainder.
constexpr Index kWidestLanes = 16;

constexpr bool holds(const Operand& operand, Span frames) {
  return frames.first >= operand.frames.first && frames.end() <= operand.frames.end();
}

constexpr Index element_of(const Operand& operand, Index line, Index frame) {
  return operand.offset + line * operand.line_stride + (frame - operand.frames.first) * operand.frame_stride;
}

/// The item of an element-wise pass that has routes.
struct Stretch {
  Route route;
  Span frames;
};

constexpr Index kStretchFrames = 2048;

constexpr Index stretches_of(const Launch& launch) {
  return launch.lines * divide_up(launch.frames.count, kStretchFrames);
}

inline Stretch stretch_of(const Launch& launch, Index item) {
  return {
      static_cast<const Route*>(launch.routes.handle)[item % launch.lines],
      intersect({launch.frames.first + item / launch.lines * kStretchFrames, kStretchFrames}, launch.frames)};
}

template <class T>
T* address_of(const Operand& operand, Index line, Index frame) {
  return static_cast<T*>(operand.memory.handle) + element_of(operand, line, frame);
}

/// `frames` of a line, then zeros up to `length`: where they lie if possible, and otherwise in `spare`.
template <class T>
const T* read_line(const Operand& operand, Index line, Span frames, Index length, T* spare) {
  if (frames.count == length && holds(operand, frames)) return address_of<T>(operand, line, frames.first);
  const Span held = intersect(frames, operand.frames);
  std::fill_n(spare, length, T{0});
  if (held.count > 0) {
    std::copy_n(address_of<T>(operand, line, held.first), held.count, spare + (held.first - frames.first));
  }
  return spare;
}

/// Writes those of `frames` that the operand holds.
template <class T>
void write_line(const T* samples, const Operand& operand, Index line, Span frames) {
  const Span held = intersect(frames, operand.frames);
  if (held.count > 0) {
    std::copy_n(samples + (held.first - frames.first), held.count, address_of<T>(operand, line, held.first));
  }
}

}  // namespace bandwright::internal
