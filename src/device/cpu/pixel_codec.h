// Pixels to and from reals, a stretch of a row at a time.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>

#include "plan/image_launch.h"
#include "plan/image_pass.h"

namespace bandwright::internal {

/// A Finish, with its numbers for one plane.
template <class T>
struct Levels {
  Levels(const Finish& kind, const ImageLaunch& launch, Index plane)
      : finish(kind), maximum(launch.levels.maximum) {
    if (finish.metered)
      meter = static_cast<Meter*>(launch.meters.handle) + launch.geometry.first_meter + plane;
    if (!finish.adds_mean && !finish.stretched) return;
    const T* summaries = static_cast<const T*>(launch.scratch.handle) + launch.geometry.summaries;
    if (finish.adds_mean)
      added = static_cast<T>(launch.levels.mean_factor) * summaries[plane * SummaryPass::kReals];
    lowest = summaries[1] < 0 ? summaries[1] : 0;
    range = summaries[2] - lowest;
    if (finish.stretched &&
        range <= std::abs(static_cast<T>(launch.levels.mean_factor) * summaries[SummaryPass::kReals]))
      range = std::numeric_limits<T>::infinity();
  }

  Finish finish;
  double maximum;
  Meter* meter = nullptr;
  T added = 0;
  T lowest = 0;
  T range = 1;
};

/// Strides count pixels.
template <class T>
struct PixelCodec {
  void (*decode)(const std::byte* pixels, Index stride, Index count, T* values);
  /// Overwrites `values`, up to a whole number of vectors.
  void (*encode)(T* values, Index count, const Levels<T>& levels, std::byte* pixels, Index stride);
};

/// In the best instruction set that the processor has.
template <class T>
PixelCodec<T> codec_for(PixelType type);

inline std::byte* pixel_at(Memory memory, const Planes& planes, PixelType type, Index plane, Index row,
                           Index column) {
  const Index pixel =
      planes.offset + plane * planes.plane_stride + row * planes.row_stride + column * planes.column_stride;
  return static_cast<std::byte*>(memory.handle) + pixel * bytes_of(type);
}

}  // namespace bandwright::internal
