#include "fft/oracle.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

namespace bandwright::internal::testing {
namespace {

using Line = std::vector<Exact>;

/// Replaces each line along the axis with the first `length` values of what `change` leaves in it.
void change_lines(Array& array, int axis, Index length, const std::function<void(Line&)>& change) {
  const Index old_length = array.lengths[axis];
  const Index stride = array.stride(axis);
  std::vector<Index> lengths = array.lengths;
  lengths[axis] = length;
  Array result{lengths};
  Line line;
  for (Index index = 0; index < std::ssize(array.values) / old_length; ++index) {
    const Index outer = index / stride, inner = index % stride;
    line.resize(old_length);
    for (Index n = 0; n < old_length; ++n) line[n] = array.values[(outer * old_length + n) * stride + inner];
    change(line);
    for (Index n = 0; n < length; ++n) result.values[(outer * length + n) * stride + inner] = line[n];
  }
  array = std::move(result);
}

/// Keeps the first `bins`. The unscaled inverse is the same, with the bins in the order 0, -1, -2 ...
void fourier(Array& array, int axis, Index bins, bool inverse) {
  ExactDft dft(array.lengths[axis], array.lengths[axis]);
  change_lines(array, axis, bins, [&](Line& line) {
    dft(line);
    if (inverse) std::reverse(line.begin() + 1, line.end());
  });
}

void half_spectrum_to_reals(Array& array, int axis, Index length) {
  ExactDft dft(length, length);
  change_lines(array, axis, length, [&](Line& line) {
    line.resize(length);
    for (Index k = length / 2 + 1; k < length; ++k) line[k] = std::conj(line[length - k]);
    dft(line);
    std::reverse(line.begin() + 1, line.end());
    for (Exact& value : line) value.imag(0);
  });
}

/// cos(pi k (2 n + 1) / 2 N) is the real part of exp(-2 pi i k / 4 N) exp(-2 pi i k n / 2 N).
void cosine(Array& array, int axis, bool is_type_2, bool orthonormal) {
  const Index length = array.lengths[axis];
  Line weights(length);
  for (Index k = 1; k < length; ++k) weights[k] = 2.0L * turn(k, 4 * length);
  weights[0] = orthonormal ? std::numbers::sqrt2_v<long double> : is_type_2 ? 2 : 1;
  ExactDft dft(length, 2 * length);
  change_lines(array, axis, length, [&](Line& line) {
    if (!is_type_2) std::ranges::transform(line, weights, line.begin(), times);
    dft(line);
    if (is_type_2) std::ranges::transform(line, weights, line.begin(), times);
    for (Exact& value : line) value.imag(0);
  });
}

Index points_of(const FftShape& shape) {
  Index points = 1;
  for (const int axis : shape.axes) points *= shape.lengths[axis];
  return points;
}

bool is_cosine(FftKind kind) { return kind == FftKind::dct2 || kind == FftKind::dct3; }

long double scale_of(const FftShape& shape, bool inverse) {
  const long double round_trip = points_of(shape) << (is_cosine(shape.kind) ? shape.axes.size() : 0);
  if (shape.norm == FftNorm::ortho) return 1 / std::sqrt(round_trip);
  return inverse == (shape.norm == FftNorm::backward) ? 1 / round_trip : 1;
}

}  // namespace

Index product_of(const std::vector<Index>& lengths) {
  return std::accumulate(lengths.begin(), lengths.end(), Index{1}, std::multiplies());
}

Index Array::stride(int axis) const {
  return std::accumulate(lengths.begin() + axis + 1, lengths.end(), Index{1}, std::multiplies());
}

Array exact_transform(const FftShape& shape, bool inverse, Array array) {
  for (const int axis : shape.axes) {
    const Index length = shape.lengths[axis];
    if (is_cosine(shape.kind)) {
      cosine(array, axis, (shape.kind == FftKind::dct2) != inverse, shape.norm == FftNorm::ortho);
    } else if (shape.kind == FftKind::complex || axis != shape.axes.back()) {
      fourier(array, axis, length, inverse);
    } else if (inverse) {
      half_spectrum_to_reals(array, axis, length);
    } else {
      fourier(array, axis, length / 2 + 1, false);
    }
  }
  const long double scale = scale_of(shape, inverse);
  for (Exact& value : array.values) value *= scale;
  return array;
}

bool has_no_factor_above(Index largest, Index length) {
  for (Index factor = 2; factor <= largest; ++factor) {
    while (length % factor == 0) length /= factor;
  }
  return length == 1;
}

double error_bound(const FftShape& shape) {
  const double u = shape.precision == Precision::float32 ? 0x1p-24 : 0x1p-53;
  const Index points = points_of(shape);
  const double growth = std::sqrt(std::log2(points));
  return has_no_factor_above(13, points) ? std::max(1.2 * u * growth, 2 * u) : 2.5 * u * growth;
}

void PooledError::add(Exact actual, Exact expected) {
  error_energy_ += std::norm(actual - expected);
  energy_ += std::norm(expected);
}

void PooledError::add(const Array& actual, const Array& expected) {
  ASSERT_EQ(actual.lengths, expected.lengths);
  for (std::size_t i = 0; i < actual.values.size(); ++i) add(actual.values[i], expected.values[i]);
}

::testing::AssertionResult PooledError::is_within(double bound) const {
  const auto error = static_cast<double>(std::sqrt(error_energy_ / energy_));
  return ::testing::AssertionResult(error <= bound)
         << fmt::format("the error {:.3g} is {:.3g} times its bound", error, error / bound);
}

}  // namespace bandwright::internal::testing
