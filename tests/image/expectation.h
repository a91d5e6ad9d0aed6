// What a filter should give, and how close it must come. It reads the options for itself.
#pragma once

#include <gtest/gtest.h>

#include "image/exact_filter.h"
#include "image/pictures.h"

namespace bandwright::internal::testing {

class Expectation {
 public:
  /// The padding is the engine's choice, so `padded_periods` and `padded_depth` come from its schedule. They
  /// matter only for `nearest` and `zero` edges under a mask that is more than a kernel.
  Expectation(const ImageProblem& problem, const Picture& input, Periods padded_periods,
              Index padded_depth = 0);
  /// For a caller with a quicker way to the result, as it is before the tone.
  Expectation(const ImageProblem& problem, const Picture& input, Picture filtered);

  /// Saturated, but not rounded.
  [[nodiscard]] const Picture& picture() const { return picture_; }

  /// The L2 error, less what rounding to the output's type explains, is relative to the input's norm times
  /// the largest gain. Its bound is 6e-7 in single precision and 2e-15 in double, and twice that for a length
  /// with a prime factor above 13. Of 8-bit pixels, none is off by more than 1 and under 0.1% are off at all,
  /// ties aside.
  [[nodiscard]] ::testing::AssertionResult is_met_by(const Picture& output) const;

 private:
  void apply_tone(const Picture& input);
  void normalize(double maximum);

  ImageProblem problem_;
  Picture picture_;
  double error_scale_;  // What the error is relative to.
};

}  // namespace bandwright::internal::testing
