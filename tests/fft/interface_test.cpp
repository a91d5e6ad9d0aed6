// The public interface, as a program would use it. The expected values are NumPy's and SciPy's.
#include <gmock/gmock.h>

#include <complex>
#include <limits>
#include <optional>
#include <vector>

#include "bandwright/fft.h"
#include "fft/oracle.h"

namespace bandwright {
namespace {

using Complex = std::complex<double>;
using Complexes = std::vector<Complex>;
using Reals = std::vector<double>;

MATCHER(is_close, "") { return std::abs(std::get<0>(arg) - std::get<1>(arg)) < 1e-6; }

template <class T>
auto is_near(const std::vector<T>& expected) {
  return ::testing::Pointwise(is_close(), expected);
}

Fft<double> on_cpu(const FftOptions& options) { return {Device("cpu"), options}; }

TEST(FftInterface, HasNumPysSignOrderAndNorms) {
  const Complexes signal = {1, 2, 3, 4};
  for (const auto& [norm, scale] :
       {std::pair{FftNorm::backward, 1.0}, {FftNorm::ortho, 0.5}, {FftNorm::forward, 0.25}}) {
    const Fft<double> fft = on_cpu({.shape = {4}, .norm = norm});
    Complexes data(4);
    fft.forward(dense(signal.data(), {4}), dense(data.data(), {4}));
    EXPECT_THAT(
        data, is_near(Complexes{10 * scale, {-2 * scale, 2 * scale}, -2 * scale, {-2 * scale, -2 * scale}}));
    fft.inverse(dense(data.data(), {4}), dense(data.data(), {4}));
    EXPECT_THAT(data, is_near(signal));
  }
}

TEST(FftInterface, HasSciPysCosineTransforms) {
  const auto transformed = [](FftKind kind, FftNorm norm) {
    Reals data = {1, 2, 3, 4};
    on_cpu({.shape = {4}, .kind = kind, .norm = norm})
        .forward(dense(data.data(), {4}), dense(data.data(), {4}));
    return data;
  };
  EXPECT_THAT(transformed(FftKind::dct2, FftNorm::backward), is_near(Reals{20, -6.3086441, 0, -0.4483415}));
  EXPECT_THAT(transformed(FftKind::dct2, FftNorm::ortho), is_near(Reals{5, -2.2304425, 0, -0.1585127}));
  EXPECT_THAT(transformed(FftKind::dct3, FftNorm::backward),
              is_near(Reals{11.9996263, -9.1029432, 2.6176618, -1.5143449}));
  EXPECT_THAT(transformed(FftKind::dct3, FftNorm::ortho),
              is_near(Reals{4.3889552, -3.0719298, 1.0719298, -0.3889552}));
}

TEST(FftInterface, TakesAllAxesUnlessToldAndCountsNegativeOnesFromTheEnd) {
  const auto along = [](const std::vector<int>& axes) {
    Complexes data = {0, 1, 2, 3};
    on_cpu({.shape = {2, 2}, .axes = axes}).forward(dense(data.data(), {2, 2}), dense(data.data(), {2, 2}));
    return data;
  };
  EXPECT_THAT(along({}), is_near(Complexes{6, -2, -4, 0}));
  EXPECT_THAT(along({-1}), is_near(Complexes{1, -1, 5, -1}));
  EXPECT_THAT(along({-2}), is_near(Complexes{2, 4, -2, -2}));
}

TEST(FftInterface, HalvesTheAxisThatIsNamedLast) {
  const Reals signal = {0, 1, 2, 3, 4, 5, 6, 7};
  Complexes spectrum(6);
  on_cpu({.shape = {4, 2}, .axes = {1, 0}, .kind = FftKind::real})
      .forward(dense(signal.data(), {4, 2}), dense(spectrum.data(), {3, 2}));
  EXPECT_THAT(spectrum, is_near(Complexes{28, -4, {-8, 8}, 0, -8, 0}));
}

TEST(FftInterface, TransformsPaddedRowsInPlace) {
  Complexes memory = {{1, 2}, {3, 4}, 0, {1, 1}, {1, 1}, 0};
  const View<double> rows(reinterpret_cast<double*>(memory.data()), {2, 4}, {6, 1});
  on_cpu({.shape = {2, 4}, .axes = {1}, .kind = FftKind::real}).forward(rows, dense(memory.data(), {2, 3}));
  EXPECT_THAT(memory, is_near(Complexes{10, {-2, 2}, -2, 4, 0, 0}));
}

TEST(FftInterface, TakesSplitArraysInSinglePrecision) {
  std::vector<float> real = {1, 2, 3, 4};
  std::vector<float> imaginary(4);
  const Split parts{dense(real.data(), {4}), dense(imaginary.data(), {4})};
  Fft<float>(Device("cpu"), {.shape = {4}}).forward(parts, parts);
  EXPECT_THAT(real, ::testing::ElementsAre(10, -2, -2, -2));
  EXPECT_THAT(imaginary, ::testing::ElementsAre(0, 2, 0, -2));
}

TEST(FftInterface, TakesTheMostAxesThatAViewHas) {
  // Gaps keep the batch's axes from merging.
  std::vector<std::size_t> shape(View<Complex>::kMaxRank, 1);
  std::vector<std::ptrdiff_t> strides(shape.size(), 1);
  std::ptrdiff_t extent = 1;
  for (std::size_t axis = 0; axis < 30; axis += 3, extent *= 3) {
    shape[axis] = 2;
    strides[axis] = extent;
  }
  const Complexes ones(extent, 1);
  Complexes spectrum(1024, -1);
  on_cpu({.shape = shape, .axes = {0}})
      .forward(View(ones.data(), shape, strides), dense(spectrum.data(), shape));
  Complexes expected(512, 2);
  expected.resize(1024);
  EXPECT_EQ(spectrum, expected);
}

TEST(FftInterface, ACopyOutlivesTheOriginal) {
  std::optional original = on_cpu({.shape = {2}});
  const Fft<double> copy = *original;
  original.reset();
  Complexes data = {3, 1};
  copy.forward(dense(data.data(), {2}), dense(data.data(), {2}));
  EXPECT_EQ(data, (Complexes{4, 2}));
}

TEST(NextFastLen, IsWhatASearchFinds) {
  std::ptrdiff_t expected = 0;
  for (std::ptrdiff_t length = 1; length <= 50000; ++length) {
    while (expected < length || !internal::testing::has_no_factor_above(7, expected)) ++expected;
    ASSERT_EQ(next_fast_len(length), expected) << "from " << length;
  }
}

TEST(NextFastLen, TakesLengthsBeyond32Bits) {
  EXPECT_EQ(next_fast_len((std::size_t{1} << 32) + 1), 4299816960);  // 2^17 3^8 5
  EXPECT_EQ(next_fast_len((std::size_t{1} << 56) - 1), std::size_t{1} << 56);
  EXPECT_THROW(static_cast<void>(next_fast_len(std::numeric_limits<std::size_t>::max())), Error);
}

}  // namespace
}  // namespace bandwright
