// The arrays that callers pass to a transform.
#pragma once

#include <cstddef>
#include <span>

#include "fft/problem.h"

namespace bandwright::internal {

struct CallerArray {
  void* data = nullptr;
  void* imaginary = nullptr;  ///< For split storage.
  Storage storage = Storage::interleaved;
  bool on_device = false;
  std::span<const std::size_t> shape;
  std::span<const std::ptrdiff_t> strides;
};

}  // namespace bandwright::internal
