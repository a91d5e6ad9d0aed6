// Faults that users have met in other FFT libraries.
#include <latch>
#include <thread>

#include "fft/conformance.h"
#include "fft/placed_arrays.h"
#include "fft/transformer.h"

namespace bandwright::internal::testing {
namespace {

Array impulse(Index length, Index at, Exact value = 1) {
  Array array{{length}};
  array.values[at] = value;
  return array;
}

Array ones(Index length) { return {{length}, std::vector<Exact>(length, 1)}; }

class KnownFaults : public FftConformance {
 protected:
  [[nodiscard]] ::testing::AssertionResult gives(const Dense& dense, const Array& input,
                                                 const Array& expected) const {
    const FftProblem problem = problem_of(dense);
    PooledError error;
    error.add(transform(problem, input), expected);
    return error.is_within(error_bound(problem.shape)) << ": " << text_of(problem);
  }
};

TEST_P(KnownFaults, ImaginaryDcAndNyquistDoNotLeakIntoAnInverseRealTransform) {
  const Dense unscaled{.lengths = {8192}, .kind = FftKind::real, .norm = FftNorm::forward, .inverse = true};
  Array spectrum = impulse(4097, 0, {1, 100});
  EXPECT_TRUE(gives(unscaled, spectrum, ones(8192)));
  spectrum.values.back() = {0, 100};
  EXPECT_TRUE(gives(unscaled, spectrum, ones(8192)));
}

TEST_P(KnownFaults, DcAndNyquistOfARealTransformAreExactlyReal) {
  // With odd radices, and with a chirp.
  for (const Index length : {30, 34}) {
    Array signal{{length}};
    for (Index i = 0; i < length; ++i) signal.values[i] = std::sqrt(static_cast<long double>(i));
    const Array spectrum = transform(problem_of({.lengths = {length}, .kind = FftKind::real}), signal);
    EXPECT_EQ(spectrum.values.front().imag(), 0) << length;
    EXPECT_EQ(spectrum.values.back().imag(), 0) << length;
  }
}

TEST_P(KnownFaults, AnInverseRealTransformKeepsItsInput) {
  // Every run checks that.
  EXPECT_TRUE(gives({.lengths = {2, 2}, .axes = {0, 1}, .kind = FftKind::real, .inverse = true},
                    {{2, 2}, {6, -2, -4, 0}}, {{2, 2}, {0, 1, 2, 3}}));
}

TEST_P(KnownFaults, SplitArraysWorkAtAnyAddress) {
  const FftProblem problem = problem_of({.lengths = {4}, .storage = Storage::split});
  Transformer transformer(plans(), problem.shape, std::nullopt);
  std::vector fresh(3, PlacedArrays(problem, {{4}, {1, 2, 3, 4}}));
  for (PlacedArrays& arrays : fresh) {
    transformer.run(false, arrays.input(), arrays.output());
    EXPECT_EQ(arrays.take_output().values, (std::vector<Exact>{10, {-2, 2}, -2, {-2, -2}}));
  }
}

TEST_P(KnownFaults, NoLengthIsRefused) {
  for (const Index length : {1, 149, 449}) EXPECT_TRUE(gives({{length}}, impulse(length, 0), ones(length)));
}

TEST_P(KnownFaults, TheChirpsIndexDoesNotOverflow) {
  constexpr Index kLength = 46500;
  Array expected{{kLength}};
  for (Index k = 0; k < kLength; ++k) expected.values[k] = turn(k, kLength);
  EXPECT_TRUE(gives({{kLength}}, impulse(kLength, 1), expected));
}

TEST_P(KnownFaults, EightThreadsPlanRunAndDestroyAsOneDoes) {
  std::vector<FftProblem> problems;
  for (const Index length : {1, 149, 449, 46500}) problems.push_back(problem_of({{length}}));
  if (GetParam().device == "cpu") {
    for (unsigned seed = 0; seed < 100; ++seed) problems.push_back(random_problem(seed));
  }

  // The threads go first, so that it is they who compile the kernels.
  std::vector results(8, std::vector<std::vector<Exact>>(problems.size()));
  std::vector<std::jthread> threads;
  threads.reserve(results.size());
  for (std::size_t thread = 0; thread < results.size(); ++thread) {
    threads.emplace_back([&, thread] {
      for (std::size_t step = 0; step < problems.size(); ++step) {
        const std::size_t i = (step + thread / 2) % problems.size();
        results[thread][i] = transform(problems[i], random_input(problems[i], thread)).values;
      }
    });
  }
  threads.clear();

  for (std::size_t i = 0; i < problems.size(); ++i) {
    const Transform serial = through_transformer(plans(), problems[i]);
    for (std::size_t thread = 0; thread < results.size(); ++thread)
      EXPECT_TRUE(results[thread][i] == serial(random_input(problems[i], thread)).values)
          << text_of(problems[i]);
  }
}

TEST_P(KnownFaults, EightThreadsShareOneTransform) {
  const FftProblem problem = problem_of({{46500}});
  const Transform shared = through_transformer(plans(), problem);
  std::latch all_ready(8);
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Array input = random_input(problem, seed);
    threads.emplace_back([&, input, serial = transform(problem, input)] {
      all_ready.arrive_and_wait();
      for (int run = 0; run < 4; ++run) EXPECT_TRUE(shared(input).values == serial.values);
    });
  }
}

INSTANTIATE_ON_EVERY_TARGET(KnownFaults, Fft);

}  // namespace
}  // namespace bandwright::internal::testing
