// The oracle, against the definitions summed term by term.
#include "fft/oracle.h"

#include <numbers>

#include "fft/problems.h"

namespace bandwright::internal::testing {
namespace {

// A fiftieth of the least bound that the oracle judges.
constexpr double kTolerance = 0x1p-52 / 50;
constexpr long double kPi = std::numbers::pi_v<long double>;

/// What x[n] is multiplied by in X[k].
Exact factor(FftKind kind, Index k, Index n, Index length) {
  const auto angle = [&](Index quarters) { return kPi * (quarters % (4 * length)) / (2 * length); };
  if (kind == FftKind::dct2) return 2 * std::cos(angle(k * (2 * n + 1)));
  if (kind == FftKind::dct3) return n == 0 ? 1 : 2 * std::cos(angle(n * (2 * k + 1)));
  return std::polar(1.0L, -angle(4 * k * n));
}

Array by_definition(const FftProblem& problem, const Array& input) {
  Array output{output_lengths(problem)};
  for (Index k = 0; k < std::ssize(output.values); ++k) {
    for (Index n = 0; n < std::ssize(input.values); ++n) {
      Exact term = input.values[n];
      for (const int axis : problem.shape.axes)
        term *= factor(problem.shape.kind, output.position(k, axis), input.position(n, axis),
                       input.lengths[axis]);
      output.values[k] += term;
    }
  }
  return output;
}

::testing::AssertionResult agree(const Array& actual, const Array& expected) {
  PooledError error;
  error.add(actual, expected);
  return error.is_within(kTolerance);
}

class Oracle : public ::testing::TestWithParam<FftKind> {};

TEST_P(Oracle, FollowsTheDefinition) {
  for (const Dense& dense : std::vector<Dense>{
           {{1}}, {{2}}, {{24}}, {{25}}, {{32}}, {{149}}, {{512}}, {{513}}, {{3, 26, 4}, {2, 0, 1}}}) {
    const FftProblem problem = problem_of({dense.lengths, dense.axes, GetParam(), kDouble});
    const Array input = random_input(problem, 1);
    EXPECT_TRUE(agree(exact_transform(problem.shape, false, input), by_definition(problem, input)))
        << text_of(problem);
  }
}

TEST_P(Oracle, InverseUndoesForwardInEveryNorm) {
  for (const FftNorm norm : {FftNorm::backward, FftNorm::ortho, FftNorm::forward}) {
    for (const Index length : {1, 2, 7, 64, 1001}) {
      const FftProblem problem = problem_of({{length, 2, 5}, {2, 0}, GetParam(), kDouble, norm});
      const Array input = random_input(problem, 1);
      const Array spectrum = exact_transform(problem.shape, false, input);
      EXPECT_TRUE(agree(exact_transform(problem.shape, true, spectrum), input)) << text_of(problem);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Fft, Oracle,
                         ::testing::Values(FftKind::complex, FftKind::real, FftKind::dct2, FftKind::dct3));

TEST(FftOracle, SampledBinsAreThoseOfTheWholeTransform) {
  const FftProblem problem = problem_of({.lengths = {3 << 12}, .precision = kDouble});
  const Array input = random_input(problem, 1);
  const Array spectrum = exact_transform(problem.shape, false, input);
  const std::vector<std::complex<double>> signal(input.values.begin(), input.values.end());
  Array expected{{128}};
  for (Index j = 0; j < 128; ++j) expected.values[j] = spectrum.values[41 + 96 * j];
  EXPECT_TRUE(agree({{128}, exact_bins<double>(signal, 41, 128)}, expected));
}

TEST(FftOracle, ANanIsWithinNoBound) {
  PooledError error;
  error.add(std::numeric_limits<long double>::quiet_NaN(), 1);
  EXPECT_FALSE(error.is_within(1));
}

}  // namespace
}  // namespace bandwright::internal::testing
