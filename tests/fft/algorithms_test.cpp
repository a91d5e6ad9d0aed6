// Conformance on every device: few lengths, since each costs a GPU a kernel, chosen to reach every radix and
// algorithm. The slow ones are in small tests, which can be shared out.
#include "fft/conformance.h"

namespace bandwright::internal::testing {
namespace {

using enum FftKind;
constexpr Storage kSplit = Storage::split;

using Essentials = FftConformance;

TEST_P(Essentials, MixedRadices) {
  check({.lengths = {5, 1001}});
  check({.lengths = {13, 360}, .precision = kDouble, .inverse = true, .storage = kSplit, .in_place = true});
}

TEST_P(Essentials, AStridedAxis) { check({.lengths = {2, 512, 19}, .axes = {1}}); }

TEST_P(Essentials, RealBothWays) {
  check({.lengths = {71, 60}, .kind = real, .in_place = true});
  check({.lengths = {93, 45}, .kind = real, .precision = kDouble, .inverse = true});
}

TEST_P(Essentials, Cosines) {
  check({.lengths = {200, 21}, .kind = dct2, .norm = FftNorm::ortho});
  check({.lengths = {130, 32}, .kind = dct3, .precision = kDouble});
}

TEST_P(Essentials, BluesteinInOnePass) {
  check_in_passes(1, 64, problem_of({.lengths = {250, 17}, .precision = kDouble}));
}
TEST_P(Essentials, TwoPasses) {
  check_in_passes(2, 16, problem_of({.lengths = {23, 180}, .storage = kSplit, .in_place = true}));
}
TEST_P(Essentials, ThreePasses) {
  check_in_passes(3, 16, problem_of({.lengths = {3, 1680}, .inverse = true}));
}

class Radices : public FftConformance {
 protected:
  void check_batches(Precision precision, std::initializer_list<Index> lengths) const {
    for (const Index length : lengths)
      check({.lengths = {4096 / length + 3, length}, .precision = precision});
  }
};

TEST_P(Radices, Primes) { check_batches(kDouble, {2, 3, 5, 7, 11, 13}); }
TEST_P(Radices, ShortPrimePowers) { check_batches(kSingle, {4, 8, 9, 16, 32}); }
TEST_P(Radices, ShortComposites) { check_batches(kSingle, {6, 10, 12, 15, 20, 21, 30}); }
TEST_P(Radices, OddInSeveralStages) { check_batches(kDouble, {729, 625, 343, 143}); }
TEST_P(Radices, CompositesInSeveralStages) { check_batches(kSingle, {900, 441, 6000}); }
TEST_P(Radices, PowersOfTwoInSeveralStages) { check_batches(kSingle, {64, 256, 1024, 4096}); }

/// Every instruction set but the scalar one takes multiples of 256 points whole.
class WholeLines : public FftConformance {
 protected:
  void SetUp() override {
    FftConformance::SetUp();
    if (!IsSkipped() && limits(kSingle).lines_abreast == 1) GTEST_SKIP() << "there are no vectors to fill";
  }

  void check_whole(const FftProblem& problem) const {
    EXPECT_EQ(passes_of(schedule_fft(problem, device()->limits())), 1) << text_of(problem);
    check(problem);
  }
};

TEST_P(WholeLines, OfEachRadix) {
  for (const Precision precision : {kSingle, kDouble}) {
    for (const Index times : {1, 2, 3, 4, 5, 7, 9, 11, 13, 30})
      check_whole(problem_of({.lengths = {3, 256 * times}, .precision = precision}));
  }
}

TEST_P(WholeLines, TheLongest) {
  for (const Precision precision : {kSingle, kDouble})
    check_whole(problem_of({.lengths = {limits(precision).longest_whole_line}, .precision = precision}));
}

TEST_P(WholeLines, ConjugatedOrScaledInPlace) {
  for (const FftNorm norm : {FftNorm::backward, FftNorm::forward}) {
    for (const bool inverse : {false, true})
      check_whole(problem_of({.lengths = {5, 768}, .norm = norm, .inverse = inverse, .in_place = true}));
  }
}

TEST_P(WholeLines, FromAnyLayout) {
  for (const Storage storage : {Storage::interleaved, kSplit}) {
    for (const std::vector<Index>& strides : {std::vector<Index>{1300, 1}, {1, 5}, {4000, 3}}) {
      FftProblem problem = problem_of({.lengths = {5, 1280}, .inverse = true});
      problem.input = {storage, strides};
      check_whole(problem);
    }
  }
}

using ManyPasses = FftConformance;

TEST_P(ManyPasses, Four) { check_in_passes(4, 16, problem_of({.lengths = {2, 10080}, .in_place = true})); }
TEST_P(ManyPasses, BluesteinInThree) {
  check_in_passes(3, 16, problem_of({.lengths = {41, 101}, .precision = kDouble, .inverse = true}));
}
TEST_P(ManyPasses, BluesteinInFive) {
  check_in_passes(5, 16, problem_of({.lengths = {5, 1009}, .storage = kSplit}));
}

TEST_P(ManyPasses, RealBothWays) {
  for (const bool inverse : {false, true})
    check_in_passes(2, 16,
                    problem_of({.lengths = {35, 120}, .kind = real, .inverse = inverse, .in_place = true}));
}

TEST_P(ManyPasses, Cosines) {
  for (const FftKind kind : {dct2, dct3})
    check_in_passes(2, 16, problem_of({.lengths = {31, 135}, .kind = kind, .precision = kDouble}));
}

TEST_P(ManyPasses, AStridedAxisWithGaps) {
  FftProblem problem = problem_of({.lengths = {3, 256, 7}, .axes = {1}});
  problem.input.strides = {4000, 15, 2};
  problem.output = {kSplit, {1, 30, 4}};
  check_in_passes(2, 16, problem);
}

TEST_P(ManyPasses, BluesteinForRealsAndCosines) {
  check({.lengths = {111, 37}, .kind = real});
  check({.lengths = {121, 34}, .kind = real, .inverse = true, .storage = kSplit});
  check({.lengths = {37, 111}, .axes = {0}, .kind = dct2, .precision = kDouble});
  check({.lengths = {121, 34}, .kind = dct3, .norm = FftNorm::ortho});
}

/// These depend on the device's own limits.
using AtFullSize = FftConformance;

TEST_P(AtFullSize, TheLongestLine) {
  for (const Precision precision : {kSingle, kDouble})
    check({.lengths = {3, limits(precision).longest_line}, .precision = precision});
}

TEST_P(AtFullSize, TheLongestMixedLine) {
  Index length = limits(kSingle).longest_mixed_line;
  while (length % 9 != 0 || !has_no_factor_above(13, length)) --length;
  check({.lengths = {3, length}});
}

TEST_P(AtFullSize, TheLongestColumn) {
  check({.lengths = {limits(kSingle).longest_column, 21}, .axes = {0}, .in_place = true});
}

TEST_P(AtFullSize, ASecondOfSound) {
  check({.lengths = {2, 44100}});
  check({.lengths = {48000}, .kind = real, .precision = kDouble});
}

TEST_P(AtFullSize, APrime) { check({.lengths = {2, 4099}}); }

using Large = FftConformance;

TEST_P(Large, APrime) { check({.lengths = {65537}, .precision = kDouble}); }
TEST_P(Large, AMillion) { check({.lengths = {1000000}, .inverse = true}); }
TEST_P(Large, APrimeAboveAMillion) { check({.lengths = {1000003}}); }
TEST_P(Large, AnImage) { check({.lengths = {540, 960}, .axes = {0, 1}, .kind = real}); }

INSTANTIATE_ON(cpu_targets() + uncapped_gpus(), Essentials, Fft);
INSTANTIATE_ON(uncapped_gpus(), Radices, SlowFft);
INSTANTIATE_ON(cpu_targets(), WholeLines, Fft);
INSTANTIATE_ON(cpu_targets(), ManyPasses, Fft);
INSTANTIATE_ON(uncapped_gpus(), ManyPasses, SlowFft);
INSTANTIATE_ON(cpu_targets(), AtFullSize, Fft);
INSTANTIATE_ON(gpu_targets(), AtFullSize, SlowFft);
INSTANTIATE_ON(best_cpu(), Large, Fft);
INSTANTIATE_ON(uncapped_gpus(), Large, SlowFft);

}  // namespace
}  // namespace bandwright::internal::testing
