// Transforms to try, and random input for them.
#pragma once

#include <string>
#include <vector>

#include "fft/oracle.h"
#include "fft/problem.h"

namespace bandwright::internal::testing {

inline constexpr Precision kSingle = Precision::float32;
inline constexpr Precision kDouble = Precision::float64;

/// A transform of dense arrays.
struct Dense {
  std::vector<Index> lengths;
  std::vector<int> axes;  ///< Empty is the last.
  FftKind kind = FftKind::complex;
  Precision precision = kSingle;
  FftNorm norm = FftNorm::backward;
  bool inverse = false;
  Storage storage = Storage::interleaved;  ///< Of whichever sides are complex.
  bool in_place = false;                   ///< A real transform's last axis is then padded.
};

FftProblem problem_of(const Dense& dense);

/// Any kind, direction, precision, norm and storage; up to 5 axes, in any order in memory, with gaps and
/// reversals; in place or not. Its input does not overlap itself.
FftProblem random_problem(unsigned seed);

/// The problem that undoes this one.
FftProblem reversed(FftProblem problem);

std::vector<Index> input_lengths(const FftProblem& problem);
std::vector<Index> output_lengths(const FftProblem& problem);

/// Uniform in (-1, 1), exact in the problem's precision, and the same all along an axis of stride 0.
Array random_input(const FftProblem& problem, unsigned seed);

/// One line, from which a failure can be reproduced.
std::string text_of(const FftProblem& problem);

}  // namespace bandwright::internal::testing
