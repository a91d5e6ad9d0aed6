// Seeded random shapes, axes, layouts and norms: against the oracle, and against what any transform obeys.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "fft/conformance.h"

namespace bandwright::internal::testing {
namespace {

FftProblem forward_of(const FftProblem& problem) { return problem.inverse ? reversed(problem) : problem; }

/// a - b / 2
Array combined(Array a, const Array& b) {
  for (std::size_t i = 0; i < a.values.size(); ++i) a.values[i] -= b.values[i] / 2.0L;
  return a;
}

Array delayed(const Array& array, int axis, Index delay) {
  Array result{array.lengths};
  for (Index i = 0; i < std::ssize(array.values); ++i) {
    const Index n = array.position(i, axis);
    result.values[i + ((n + delay) % array.lengths[axis] - n) * array.stride(axis)] = array.values[i];
  }
  return result;
}

long double energy_of(const Array& array) {
  return std::accumulate(array.values.begin(), array.values.end(), 0.0L,
                         [](long double sum, Exact value) { return sum + std::norm(value); });
}

/// Of the bins that a real transform leaves out.
long double mirrored_energy_of(const Array& spectrum, const FftShape& shape) {
  if (shape.kind != FftKind::real) return 0;
  const int axis = shape.axes.back();
  long double energy = 0;
  for (Index i = 0; i < std::ssize(spectrum.values); ++i) {
    if (2 * spectrum.position(i, axis) % shape.lengths[axis] != 0) energy += std::norm(spectrum.values[i]);
  }
  return energy;
}

/// Each property allows one bound for each transform that it involves.
class Properties : public FftConformance {
 protected:
  void check_round_trip(const FftProblem& problem) const {
    const Transform forward = through_transformer(plans(), forward_of(problem));
    const Transform inverse = through_transformer(plans(), reversed(forward_of(problem)));
    check_pooled(
        "round trip", forward_of(problem), 2,
        [&](PooledError& error, const Array& x, unsigned /*seed*/) { error.add(inverse(forward(x)), x); });
  }

  void check_linearity(const FftProblem& problem) const {
    const Transform run = through_transformer(plans(), problem);
    check_pooled("linearity", problem, 3, [&](PooledError& error, const Array& x, unsigned seed) {
      const Array y = random_input(problem, ~seed);
      error.add(run(combined(x, y)), combined(run(x), run(y)));
    });
  }

  void check_shift(const FftProblem& problem) const {
    if (problem.shape.kind == FftKind::dct2 || problem.shape.kind == FftKind::dct3) return;
    const Transform run = through_transformer(plans(), forward_of(problem));
    const int axis = problem.shape.axes.front();
    const Index length = problem.shape.lengths[axis];
    const Index delay = 1 + length / 3;
    check_pooled("shift", forward_of(problem), 2, [&](PooledError& error, const Array& x, unsigned /*seed*/) {
      Array expected = run(x);
      for (Index i = 0; i < std::ssize(expected.values); ++i)
        expected.values[i] *= turn(delay * expected.position(i, axis), length);
      error.add(run(delayed(x, axis, delay)), expected);
    });
  }

  void check_parseval(FftProblem problem) const {
    problem.shape.norm = FftNorm::ortho;
    const Transform run = through_transformer(plans(), forward_of(problem));
    check_pooled("Parseval", forward_of(problem), 1,
                 [&](PooledError& error, const Array& x, unsigned /*seed*/) {
                   const Array spectrum = run(x);
                   error.add(std::sqrt(energy_of(spectrum) + mirrored_energy_of(spectrum, problem.shape)),
                             std::sqrt(energy_of(x)));
                 });
  }

  void check_broadcast(FftProblem problem, unsigned seed) const {
    const std::size_t axis = seed % problem.shape.lengths.size();
    // Copies of a value do not count towards the pool, so a long axis would take thousands of runs.
    if (problem.in_place || problem.shape.lengths[axis] > 16) return;
    problem.input.strides[axis] = 0;
    check(problem);
  }

  void check_all(unsigned first_seed, unsigned seeds) const {
    for (unsigned seed = first_seed; seed < first_seed + seeds; ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      const FftProblem problem = random_problem(seed);
      check(problem);
      check_broadcast(problem, seed);
      check_round_trip(problem);
      check_linearity(problem);
      check_shift(problem);
      check_parseval(problem);
    }
  }

 private:
  static void check_pooled(const char* property, const FftProblem& problem, int bounds,
                           const std::function<void(PooledError&, const Array&, unsigned)>& add_errors) {
    SCOPED_TRACE(std::string(property) + " of " + text_of(problem));
    PooledError error;
    for (unsigned seed = 0; seed < runs_to_pool(problem); ++seed)
      add_errors(error, random_input(problem, seed), seed);
    EXPECT_TRUE(error.is_within(bounds * error_bound(problem.shape)));
  }
};

using OneSeed = Properties;
using FewSeeds = Properties;
using ManySeeds = Properties;
using MostSeeds = Properties;

TEST_P(OneSeed, HoldsEveryProperty) { check_all(0, 1); }

TEST_P(FewSeeds, HoldEveryProperty1) { check_all(1, 1); }
TEST_P(FewSeeds, HoldEveryProperty2) { check_all(2, 1); }
TEST_P(FewSeeds, HoldEveryProperty3) { check_all(3, 1); }
TEST_P(FewSeeds, HoldEveryProperty4) { check_all(4, 1); }

TEST_P(ManySeeds, HoldEveryProperty) { check_all(0, 200); }

TEST_P(ManySeeds, MatchTheOracleInShortPasses) {
  for (unsigned seed = 200; seed < 400; ++seed) {
    FftProblem problem = random_problem(seed);
    for (ArrayLayout* layout : {&problem.input, &problem.output}) {
      for (Index& stride : layout->strides) stride = std::abs(stride);
    }
    const FftSchedule schedule = schedule_fft(problem, shrunken(device()->limits(), 16 << seed % 3, 16));
    EXPECT_TRUE(is_accurate(through_program(*device(), problem, schedule), problem, runs_to_pool(problem)))
        << "seed " << seed;
  }
}

TEST_P(MostSeeds, HoldEveryProperty) { check_all(400, 3000); }

INSTANTIATE_ON(uncapped_gpus(), OneSeed, Fft);
INSTANTIATE_ON(uncapped_gpus(), FewSeeds, SlowFft);
INSTANTIATE_ON(cpu_targets(), ManySeeds, Fft);
INSTANTIATE_ON(best_cpu(), MostSeeds, SlowFft);

}  // namespace
}  // namespace bandwright::internal::testing
