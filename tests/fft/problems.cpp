#include "fft/problems.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <random>
#include <utility>

namespace bandwright::internal::testing {
namespace {

/// Draws that are the same with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(Index count) { return static_cast<int>(random_() % count); }
  bool one_in(int count) { return below(count) == 0; }

  std::vector<int> permutation(int count) {
    std::vector<int> order;
    for (int i = 0; i < count; ++i) order.insert(order.begin() + below(i + 1), i);
    return order;
  }

 private:
  std::mt19937_64 random_;
};

bool is_halved(const FftShape& shape, int axis) {
  return shape.kind == FftKind::real && axis == shape.axes.back();
}

std::vector<Index> lengths_after_forward(const FftShape& shape) {
  std::vector<Index> lengths = shape.lengths;
  if (shape.kind == FftKind::real) lengths[shape.axes.back()] = lengths[shape.axes.back()] / 2 + 1;
  return lengths;
}

ArrayLayout in_c_order(Storage storage, const std::vector<Index>& lengths) {
  std::vector<Index> strides(lengths.size(), 1);
  for (std::size_t axis = lengths.size() - 1; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * lengths[axis];
  return {storage, strides};
}

/// The layout of the signal that shares its memory with a spectrum.
ArrayLayout signal_within(const FftShape& shape, ArrayLayout spectrum) {
  if (shape.kind != FftKind::real) return spectrum;
  for (int axis = 0; axis < std::ssize(spectrum.strides); ++axis) {
    if (!is_halved(shape, axis)) spectrum.strides[axis] *= 2;
  }
  return {Storage::real, spectrum.strides};
}

Storage signal_storage(FftKind kind, Storage complex) {
  return kind == FftKind::complex ? complex : Storage::real;
}

Storage spectrum_storage(FftKind kind, Storage complex) {
  return kind == FftKind::complex || kind == FftKind::real ? complex : Storage::real;
}

FftShape random_shape(Dice& dice) {
  FftShape shape{.precision = dice.one_in(2) ? kSingle : kDouble,
                 .kind = dice.one_in(3) ? FftKind::complex : static_cast<FftKind>(dice.below(4)),
                 .norm = static_cast<FftNorm>(dice.below(3))};
  const int rank = 1 + dice.below(5);
  shape.lengths.resize(rank);
  Index room = 40000;
  for (const int axis : dice.permutation(rank)) {
    const Index longest = std::min(room, Index{4} << dice.below(14 / rank + 2));
    Index length = 1 + dice.below(longest);
    const Index largest_factor = std::array<Index, 4>{2, 5, 13, length}.at(dice.below(4));
    while (!has_no_factor_above(std::min<Index>(largest_factor, 200), length)) --length;
    shape.lengths[axis] = length;
    room /= length;
  }
  shape.axes = dice.permutation(rank);
  shape.axes.resize(1 + dice.below(rank));
  return shape;
}

/// `contiguous` is an axis that must have the stride 1, or -1.
ArrayLayout random_layout(Dice& dice, Storage storage, const std::vector<Index>& lengths, int contiguous) {
  if (contiguous < 0 && dice.one_in(4)) return in_c_order(storage, lengths);
  std::vector<Index> strides(lengths.size(), 1);
  Index extent = contiguous < 0 ? 1 : lengths[contiguous];
  for (const int axis : dice.permutation(std::ssize(lengths))) {
    if (axis == contiguous) continue;
    const Index stride = extent + (dice.one_in(3) ? 1 + dice.below(3) : 0);
    strides[axis] = dice.one_in(4) ? -stride : stride;
    extent = stride * lengths[axis];
  }
  return {storage, strides};
}

std::string text_of(const ArrayLayout& layout) {
  constexpr std::array kNames = {"interleaved", "split", "real"};
  return fmt::format("{} {}", kNames.at(static_cast<int>(layout.storage)), layout.strides);
}

}  // namespace

FftProblem problem_of(const Dense& dense) {
  FftShape shape{dense.precision, dense.kind, dense.norm, dense.lengths, dense.axes};
  if (shape.axes.empty()) shape.axes = {static_cast<int>(shape.lengths.size()) - 1};
  const ArrayLayout spectrum =
      in_c_order(spectrum_storage(shape.kind, dense.storage), lengths_after_forward(shape));
  const ArrayLayout signal = dense.in_place
                                 ? signal_within(shape, spectrum)
                                 : in_c_order(signal_storage(shape.kind, dense.storage), shape.lengths);
  const FftProblem forward{shape, false, signal, spectrum, dense.in_place};
  return dense.inverse ? reversed(forward) : forward;
}

FftProblem random_problem(unsigned seed) {
  Dice dice(seed);
  const FftShape shape = random_shape(dice);
  const bool in_place = dice.one_in(3);
  const bool padded = in_place && shape.kind == FftKind::real;
  const auto storage = [&] { return !padded && dice.one_in(3) ? Storage::split : Storage::interleaved; };
  const ArrayLayout spectrum = random_layout(dice, spectrum_storage(shape.kind, storage()),
                                             lengths_after_forward(shape), padded ? shape.axes.back() : -1);
  const ArrayLayout signal =
      in_place ? signal_within(shape, spectrum)
               : random_layout(dice, signal_storage(shape.kind, storage()), shape.lengths, -1);
  const FftProblem forward{shape, false, signal, spectrum, in_place};
  return dice.one_in(2) ? reversed(forward) : forward;
}

FftProblem reversed(FftProblem problem) {
  problem.inverse = !problem.inverse;
  std::swap(problem.input, problem.output);
  return problem;
}

std::vector<Index> input_lengths(const FftProblem& problem) {
  return problem.inverse ? lengths_after_forward(problem.shape) : problem.shape.lengths;
}

std::vector<Index> output_lengths(const FftProblem& problem) { return input_lengths(reversed(problem)); }

Array random_input(const FftProblem& problem, unsigned seed) {
  std::mt19937_64 random(seed);
  const auto draw = [&]() -> long double {
    const auto bits = static_cast<std::int64_t>(random());
    return problem.shape.precision == kSingle ? static_cast<float>(bits) * 0x1p-63
                                              : static_cast<double>(bits) * 0x1p-63;
  };
  Array input{input_lengths(problem)};
  for (Exact& value : input.values) value = {draw(), problem.input.storage == Storage::real ? 0 : draw()};
  for (int axis = 0; axis < std::ssize(input.lengths); ++axis) {
    if (problem.input.strides[axis] != 0) continue;
    for (Index i = 0; i < std::ssize(input.values); ++i)
      input.values[i] = input.values[i - input.position(i, axis) * input.stride(axis)];
  }
  return input;
}

std::string text_of(const FftProblem& problem) {
  constexpr std::array kKinds = {"complex", "real", "dct2", "dct3"};
  constexpr std::array kNorms = {"backward", "ortho", "forward"};
  const FftShape& shape = problem.shape;
  return fmt::format("{} {} of {} along {} in {} precision, norm {}, {} to {}{}",
                     problem.inverse ? "inverse" : "forward", kKinds.at(static_cast<int>(shape.kind)),
                     shape.lengths, shape.axes, shape.precision == kSingle ? "single" : "double",
                     kNorms.at(static_cast<int>(shape.norm)), text_of(problem.input), text_of(problem.output),
                     problem.in_place ? ", in place" : "");
}

}  // namespace bandwright::internal::testing
