// Transforms of up to gigabytes, which are kept in their own precision and transformed in place.
#include <sys/mman.h>

#include <array>
#include <cmath>
#include <random>

#include "fft/conformance.h"
#include "fft/transformer.h"

namespace bandwright::internal::testing {
namespace {

template <class T>
constexpr Precision kPrecisionOf = std::is_same_v<T, float> ? kSingle : kDouble;

template <class T>
std::vector<std::complex<T>> random_signal(Index length) {
  std::mt19937_64 random(length);
  const auto draw = [&] { return static_cast<T>(static_cast<std::int64_t>(random())) * T{0x1p-63}; };
  std::vector<std::complex<T>> signal(length);
  for (std::complex<T>& value : signal) value = {draw(), draw()};
  return signal;
}

/// Summed in halves, since so many terms in a row would lose more than the transform does.
template <class T>
long double energy_of(std::span<const std::complex<T>> values) {
  const std::size_t half = values.size() / 2;
  if (half > 16) return energy_of(values.first(half)) + energy_of(values.subspan(half));
  long double energy = 0;
  for (const Exact value : values) energy += std::norm(value);
  return energy;
}

class Huge : public FftConformance {
 protected:
  /// At evenly spaced combs of `bins` bins each, and at all the others through their energy.
  template <class T>
  void check_bins(int log2, Index combs, Index bins) const {
    const Index length = Index{1} << log2;
    const Index spacing = length / bins;
    const auto first_of = [&](Index comb) { return comb * 2654435761 % spacing; };
    std::vector<std::complex<T>> data = random_signal<T>(length);
    const long double energy = energy_of<T>(data);
    std::vector<std::vector<Exact>> expected(combs);
    for (Index comb = 0; comb < combs; ++comb) expected[comb] = exact_bins<T>(data, first_of(comb), bins);

    const FftProblem problem = problem_of({.lengths = {length}, .precision = kPrecisionOf<T>});
    const std::array shape = {data.size()};
    const CallerArray array{.data = data.data(), .shape = shape, .strides = problem.input.strides};
    Transformer(plans(), problem.shape, std::nullopt).run(false, array, array);

    PooledError error;
    for (Index comb = 0; comb < combs; ++comb) {
      for (Index j = 0; j < bins; ++j) error.add(data[first_of(comb) + j * spacing], expected[comb][j]);
    }
    EXPECT_TRUE(error.is_within(error_bound(problem.shape))) << text_of(problem);
    PooledError norm_error;
    norm_error.add(std::sqrt(energy_of<T>(data) / length), std::sqrt(energy));
    EXPECT_TRUE(norm_error.is_within(error_bound(problem.shape))) << "the norm of " << text_of(problem);
  }

  template <class T>
  void check_every_bin(int log2) const {
    check_bins<T>(log2, 1, Index{1} << log2);
  }

  template <class T>
  void check_sampled_bins(int log2) const {
    check_bins<T>(log2, 4, 4096);
  }
};

using HugeOnCpu = Huge;

TEST_P(Huge, TwoToThe22) { check_every_bin<double>(22); }
TEST_P(Huge, TwoToThe26AtSampledBins) { check_sampled_bins<float>(26); }

TEST_P(HugeOnCpu, PowersOfTwoTo25InSinglePrecision) {
  for (int log2 = 20; log2 <= 25; ++log2) check_every_bin<float>(log2);
}

TEST_P(HugeOnCpu, PowersOfTwoTo25InDoublePrecisionAtSampledBins) {
  for (int log2 = 20; log2 <= 25; ++log2) check_sampled_bins<double>(log2);
}

TEST_P(HugeOnCpu, TwoToThe26) { check_every_bin<double>(26); }
TEST_P(HugeOnCpu, TwoToThe28AtSampledBins) { check_sampled_bins<float>(28); }

TEST_P(HugeOnCpu, StridesBeyond32Bits) {
  constexpr Index kRows = 6, kColumns = 700, kRowStride = (Index{1} << 32) + 1001;
  // Only the pages that are touched take memory.
  constexpr std::size_t kBytes = kRows * kRowStride * sizeof(std::complex<float>);
  void* memory =
      mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) GTEST_SKIP() << "the system will not map " << kBytes << " bytes";
  const std::shared_ptr<void> mapping(memory, [](void* address) { munmap(address, kBytes); });

  const std::array<std::size_t, 2> shape = {kRows, kColumns};
  const FftProblem problem = problem_of({.lengths = {kRows, kColumns}, .axes = {0, 1}});
  for (const Index row_stride : {kRowStride, -kRowStride}) {
    auto* first_row =
        static_cast<std::complex<float>*>(memory) + (row_stride < 0 ? (kRows - 1) * kRowStride : 0);
    const auto element = [&](Index i) { return first_row + i / kColumns * row_stride + i % kColumns; };
    const std::array<std::ptrdiff_t, 2> strides = {row_stride, 1};
    const CallerArray array{.data = first_row, .shape = shape, .strides = strides};
    const auto in_place = [&](Array values) {
      for (Index i = 0; i < kRows * kColumns; ++i) *element(i) = std::complex<float>(values.values[i]);
      Transformer(plans(), problem.shape, std::nullopt).run(false, array, array);
      for (Index i = 0; i < kRows * kColumns; ++i) values.values[i] = *element(i);
      return values;
    };
    EXPECT_TRUE(is_accurate(in_place, problem, 1)) << "rows " << row_stride << " apart";
  }
}

INSTANTIATE_ON(uncapped_gpus(), Huge, SlowFft);
INSTANTIATE_ON(best_cpu(), HugeOnCpu, SlowFft);

}  // namespace
}  // namespace bandwright::internal::testing
