// Python's arrays as the engine's views.
#pragma once

#include <nanobind/ndarray.h>

#include <algorithm>
#include <array>
#include <span>

#include "api/host_array.h"
#include "bandwright/precision.h"
#include "bandwright/view.h"
#include "core/fail.h"

namespace bandwright::python {

namespace nb = nanobind;

using Input = nb::ndarray<nb::ro>;
using Output = nb::ndarray<>;
using HostDoubles = nb::ndarray<const double, nb::device::cpu, nb::c_contig>;

/// CuPy divides a stride's bytes as an unsigned number, so a negative one arrives without its top bits.
inline std::ptrdiff_t signed_stride(std::int64_t stride, std::size_t element_bytes) {
  const auto bytes = static_cast<std::ptrdiff_t>(static_cast<std::size_t>(stride) * element_bytes);
  return bytes / static_cast<std::ptrdiff_t>(element_bytes);
}

template <class T, class Array>
View<T> view_of(const Array& array) {
  constexpr std::size_t kMaxRank = View<T>::kMaxRank;
  const std::size_t rank = array.ndim();
  if (rank > kMaxRank)
    internal::fail(ErrorCode::unsupported, "an array may have up to {} axes, not {}", kMaxRank, rank);
  std::array<std::size_t, kMaxRank> shape{};
  std::array<std::ptrdiff_t, kMaxRank> strides{};
  std::copy_n(array.shape_ptr(), rank, shape.begin());
  for (std::size_t axis = 0; axis < rank; ++axis)
    strides[axis] = signed_stride(array.stride(axis), array.itemsize());
  const int place = array.device_type();
  const bool is_on_gpu = place == nb::device::cuda::value || place == nb::device::cuda_managed::value;
  return {static_cast<T*>(array.data()), std::span(shape).first(rank), std::span(strides).first(rank),
          is_on_gpu ? Location::device : Location::host};
}

template <class Array>
bool is_complex(const Array& array) {
  return array.dtype().code == static_cast<std::uint8_t>(nb::dlpack::dtype_code::Complex);
}

/// Throws unless it holds floats or doubles, or pairs of them.
template <class Array>
Precision precision_of(const Array& array) {
  const int bits = array.dtype().bits / (is_complex(array) ? 2 : 1);
  const bool is_real = array.dtype().code == static_cast<std::uint8_t>(nb::dlpack::dtype_code::Float);
  if (!(is_real || is_complex(array)) || (bits != 32 && bits != 64))
    throw nb::type_error("the engine takes floats of 32 or 64 bits");
  return bits == 32 ? Precision::float32 : Precision::float64;
}

inline internal::HostArray copy_of(const HostDoubles& array) {
  return {.shape = {array.shape_ptr(), array.shape_ptr() + array.ndim()},
          .values = {array.data(), array.data() + array.size()}};
}

}  // namespace bandwright::python
