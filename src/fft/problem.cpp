#include "fft/problem.h"

#include <algorithm>
#include <numeric>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

// Far beyond any memory, and still clear of overflow in bytes and angles.
constexpr std::size_t kMostElements = std::size_t{1} << 50;

std::vector<Index> checked_lengths(const std::vector<std::size_t>& shape) {
  if (shape.empty() || shape.size() > View<float>::kMaxRank) {
    fail(ErrorCode::invalid_argument, "a transform needs an array of 1 to {} axes, not {}",
         View<float>::kMaxRank, shape.size());
  }
  if (const auto zero = std::ranges::find(shape, 0); zero != shape.end()) {
    fail(ErrorCode::invalid_argument, "axis {} has a length of zero; a transform needs at least 1",
         zero - shape.begin());
  }
  std::size_t elements = 1;
  for (const std::size_t length : shape) {
    if (length > kMostElements / elements)
      fail(ErrorCode::out_of_memory, "an array of that shape is beyond any memory");
    elements *= length;
  }
  return {shape.begin(), shape.end()};
}

}  // namespace

FftShape checked_shape(const FftOptions& options, Precision precision) {
  if (options.kind > FftKind::dct3 || options.norm > FftNorm::forward)
    fail(ErrorCode::invalid_argument, "the kind of transform, or its norm, is unknown");
  FftShape shape{precision, options.kind, options.norm, checked_lengths(options.shape)};
  const auto rank = static_cast<int>(shape.lengths.size());
  for (const int given : options.axes) {
    if (given < -rank || given >= rank) {
      fail(ErrorCode::invalid_argument, "there is no axis {} in an array of rank {}", given, rank);
    }
    const int axis = given < 0 ? given + rank : given;
    if (std::ranges::count(shape.axes, axis) > 0)
      fail(ErrorCode::invalid_argument, "axis {} is given twice", axis);
    shape.axes.push_back(axis);
  }
  if (options.axes.empty()) {
    shape.axes.resize(rank);
    std::iota(shape.axes.begin(), shape.axes.end(), 0);
  }
  return shape;
}

std::vector<Index> spectrum_lengths(const FftShape& shape) {
  std::vector<Index> lengths = shape.lengths;
  if (shape.kind == FftKind::real) lengths[shape.axes.back()] = lengths[shape.axes.back()] / 2 + 1;
  return lengths;
}

ArrayLayout dense_layout(Storage storage, const std::vector<Index>& lengths) {
  return {storage, dense_strides(lengths)};
}

}  // namespace bandwright::internal
