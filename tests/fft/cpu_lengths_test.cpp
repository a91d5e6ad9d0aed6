// Conformance on the CPU, where a new length costs no compilation: all the short ones, and many beyond.
#include <array>

#include "fft/conformance.h"

namespace bandwright::internal::testing {
namespace {

struct Variant {
  FftKind kind;
  bool inverse;
};

constexpr std::array<Variant, 6> kVariants = {{{FftKind::complex, false},
                                               {FftKind::complex, true},
                                               {FftKind::real, false},
                                               {FftKind::real, true},
                                               {FftKind::dct2, false},
                                               {FftKind::dct3, false}}};

class Lengths : public FftConformance {
 protected:
  /// As one batch, and as single lines, which are planned differently.
  void check_batch_and_lines(Dense dense) const {
    const FftProblem line = problem_of(dense);
    const Index lines = runs_to_pool(line);
    dense.lengths.insert(dense.lengths.begin(), lines);
    const FftProblem batch = problem_of(dense);
    const Array input = random_input(batch, lines);
    const Array expected = exact_transform(batch.shape, batch.inverse, input);
    expect_close(batch, transform(batch, input), expected);
    if (lines == 1) return;

    const Transform transform_line = through_transformer(plans(), line);
    Array output{expected.lengths, {}};
    const Index length = input.lengths.back();
    for (auto first = input.values.begin(); first != input.values.end(); first += length) {
      const Array result = transform_line({{length}, {first, first + length}});
      output.values.insert(output.values.end(), result.values.begin(), result.values.end());
    }
    expect_close(line, output, expected);
  }

  void check_every_variant(Index length, Precision precision) const {
    for (const auto [kind, inverse] : kVariants)
      check_batch_and_lines({.lengths = {length}, .kind = kind, .precision = precision, .inverse = inverse});
  }

  void check_every_variant(std::initializer_list<Index> lengths) const {
    for (const Index length : lengths) {
      for (const Precision precision : {kSingle, kDouble}) check_every_variant(length, precision);
    }
  }

  void check_range(Index first, Index last, Precision precision) const {
    for (Index length = first; length <= last; ++length) check_every_variant(length, precision);
  }

 private:
  static void expect_close(const FftProblem& problem, const Array& output, const Array& expected) {
    PooledError error;
    error.add(output, expected);
    EXPECT_TRUE(error.is_within(error_bound(problem.shape))) << text_of(problem);
  }
};

using ShortLengths = Lengths;
using MiddleLengths = Lengths;
using LongLengths = Lengths;

TEST_P(ShortLengths, AllTo128InSinglePrecision) { check_range(1, 128, kSingle); }
TEST_P(ShortLengths, AllTo128InDoublePrecision) { check_range(1, 128, kDouble); }
TEST_P(ShortLengths, PowersOfTwo) { check_every_variant({256, 512, 1024, 2048, 4096, 8192, 16384, 32768}); }
TEST_P(ShortLengths, PowersOfOddPrimes) { check_every_variant({1331, 2187, 2197, 2401, 3125, 4913}); }

TEST_P(MiddleLengths, AllTo1024InSinglePrecision) { check_range(129, 1024, kSingle); }
TEST_P(MiddleLengths, AllTo1024InDoublePrecision) { check_range(129, 1024, kDouble); }
TEST_P(MiddleLengths, Primes) { check_every_variant({1031, 2053, 4093, 4099, 8191, 16411, 65537}); }
TEST_P(MiddleLengths, PrimePowers) { check_every_variant({14641, 15625, 16807, 19683, 28561, 65536}); }
TEST_P(MiddleLengths, Composites) { check_every_variant({1920, 6000, 30030, 44100, 46500, 48000}); }

TEST_P(LongLengths, AMillion) { check_every_variant({1000000}); }
TEST_P(LongLengths, APrimeAboveAMillion) { check_every_variant({1000003}); }
TEST_P(LongLengths, PrimePowers) { check_every_variant({78125, 117649, 161051, 177147, 371293}); }
TEST_P(LongLengths, PowersOfTwo) { check_every_variant({1 << 17, 1 << 18, 1 << 19}); }

INSTANTIATE_ON(cpu_targets(), ShortLengths, Fft);
INSTANTIATE_ON(best_cpu(), MiddleLengths, Fft);
INSTANTIATE_ON(cpu_targets(), MiddleLengths, SlowFft);
INSTANTIATE_ON(best_cpu(), LongLengths, SlowFft);

}  // namespace
}  // namespace bandwright::internal::testing
