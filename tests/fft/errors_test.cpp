// Requests that make no sense are refused at once, in words that name the cause.
#include <unistd.h>

#include <complex>
#include <limits>
#include <vector>

#include "bandwright/fft.h"
#include "support/failures.h"

namespace bandwright {
namespace {

using Complex = std::complex<float>;
using internal::fails_with;

auto is_invalid(const std::string& text) { return fails_with(ErrorCode::invalid_argument, text); }

auto making(const FftOptions& options) {
  return [options] { return Fft<float>(Device("cpu"), options); };
}

TEST(FftOptionErrors, AZeroLength) {
  EXPECT_THAT(making({.shape = {0}}), is_invalid("length"));
  EXPECT_THAT(making({.shape = {4, 0}, .axes = {1}}), is_invalid("length"));
}

TEST(FftOptionErrors, NoAxesOrTooMany) {
  EXPECT_THAT(making({.shape = {}}), is_invalid("ax"));
  EXPECT_THAT(making({.shape = std::vector<std::size_t>(33, 1)}), is_invalid("ax"));
}

TEST(FftOptionErrors, AnAxisThatIsNotThere) {
  for (const int axis : {2, -3, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()})
    EXPECT_THAT(making({.shape = {4, 4}, .axes = {axis}}), is_invalid("axis " + std::to_string(axis)));
}

TEST(FftOptionErrors, ARepeatedAxis) {
  EXPECT_THAT(making({.shape = {4, 4}, .axes = {0, 0}}), is_invalid("axis"));
  EXPECT_THAT(making({.shape = {4, 4}, .axes = {1, -1}}), is_invalid("axis"));
}

TEST(FftOptionErrors, ASizeBeyondMemory) {
  constexpr std::size_t kOne = 1;
  // The second is a prime, and the product of the last is 0 in 64 bits.
  for (const std::vector<std::size_t>& shape :
       std::vector<std::vector<std::size_t>>{{kOne << 44},
                                             {(kOne << 61) - 1},
                                             {std::numeric_limits<std::size_t>::max()},
                                             {kOne << 22, kOne << 22},
                                             {kOne << 32, kOne << 32}})
    EXPECT_THAT(making({.shape = shape}), fails_with(ErrorCode::out_of_memory, "memory")) << shape.front();
}

TEST(FftOptionErrors, AnArrayThatFitsWhereItsChirpDoesNot) {
  const auto memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const std::size_t length = memory / 8 / 8 / 17 * 17;
  EXPECT_THAT(making({.shape = {length}}), fails_with(ErrorCode::out_of_memory, "working memory"));
}

TEST(FftOptionErrors, AnUnknownKind) {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the fault under test.
  EXPECT_THAT(making({.shape = {4}, .kind = static_cast<FftKind>(7)}), is_invalid("kind"));
}

TEST(FftOptionErrors, ACudaStreamOnTheCpu) {
  EXPECT_THAT(making({.shape = {4}, .cuda_stream = nullptr}), is_invalid("CUDA"));
}

class FftArrayErrors : public ::testing::Test {
 protected:
  void TearDown() override {
    EXPECT_THAT(memory_, ::testing::Each(Complex(1, 2))) << "a call that was refused has written something";
  }

  /// The rows of a 4 x 8 array.
  static void expect_refused(FftKind kind, const internal::FftArray<const float>& input,
                             const internal::FftArray<float>& output, const std::string& text) {
    const Fft<float> fft(Device("cpu"), {.shape = {4, 8}, .axes = {1}, .kind = kind});
    EXPECT_THAT([&] { fft.forward(input, output); }, is_invalid(text));
  }

  Complex* complexes(int first) { return &memory_.at(first); }
  float* reals(int first) { return reinterpret_cast<float*>(memory_.data()) + first; }
  View<Complex> complex_at(int first) { return dense(complexes(first), {4, 8}); }
  View<float> real_at(int first) { return dense(reals(first), {4, 8}); }

 private:
  std::vector<Complex> memory_ = std::vector(200, Complex(1, 2));
};

TEST_F(FftArrayErrors, TheWrongShape) {
  expect_refused(FftKind::complex, dense(complexes(0), {8, 4}), complex_at(100), "shape");
  expect_refused(FftKind::complex, complex_at(0), dense(complexes(100), {32}), "shape");
  expect_refused(FftKind::complex, complex_at(0), dense(complexes(100), {4, 8, 1}), "shape");
  expect_refused(FftKind::real, real_at(0), complex_at(100), "shape");
}

TEST_F(FftArrayErrors, TheWrongStorage) {
  expect_refused(FftKind::complex, complex_at(0), real_at(200), "complex");
  expect_refused(FftKind::real, complex_at(0), dense(complexes(100), {4, 5}), "real");
  expect_refused(FftKind::real, real_at(0), dense(reals(200), {4, 5}), "complex");
  expect_refused(FftKind::dct2, real_at(0), complex_at(100), "real");
  expect_refused(FftKind::dct3, Split{real_at(0), real_at(100)}, real_at(200), "real");
}

TEST_F(FftArrayErrors, NoMemoryAtAll) {
  expect_refused(FftKind::complex, dense<Complex>(nullptr, {4, 8}), complex_at(0), "no memory");
  expect_refused(FftKind::complex, complex_at(0), dense<Complex>(nullptr, {4, 8}), "no memory");
}

TEST_F(FftArrayErrors, PartsThatDiffer) {
  const Split parts{real_at(0), View(reals(100), {4, 8}, {9, 1})};
  EXPECT_THAT([&] { return internal::FftArray<float>(parts); }, is_invalid("strides"));
}

TEST_F(FftArrayErrors, AnOutputThatOverlapsTheInput) {
  for (const int shift : {-31, -1, 1, 31})
    expect_refused(FftKind::complex, complex_at(50), complex_at(50 + shift), "overlap");
  expect_refused(FftKind::complex, complex_at(0), View(complexes(62), {4, 8}, {-8, -1}), "overlap");
  expect_refused(FftKind::complex, complex_at(0), Split{real_at(200), real_at(63)}, "overlap");
}

TEST_F(FftArrayErrors, InPlaceWithAnotherLayout) {
  expect_refused(FftKind::complex, complex_at(0), View(complexes(0), {4, 8}, {1, 4}), "overlap");
  expect_refused(FftKind::complex, complex_at(0), Split{real_at(0), real_at(32)}, "overlap");
  expect_refused(FftKind::real, real_at(0), dense(complexes(0), {4, 5}), "overlap");
}

TEST_F(FftArrayErrors, AnOutputThatOverlapsItself) {
  for (const std::ptrdiff_t row_stride : {0, 7, -7})
    expect_refused(FftKind::complex, complex_at(0), View(complexes(100), {4, 8}, {row_stride, 1}), "overlap");
  expect_refused(FftKind::complex, complex_at(0), View(complexes(100), {4, 8}, {8, 0}), "overlap");
  expect_refused(FftKind::complex, complex_at(0), Split{real_at(200), real_at(200)}, "overlap");
  expect_refused(FftKind::complex, complex_at(0), Split{real_at(200), real_at(231)}, "overlap");
}

TEST(FftArrays, MayTouchWithoutOverlapping) {
  std::vector<Complex> memory = {3, 1, 0, 0};
  Fft<float>(Device("cpu"), {.shape = {2}}).forward(dense(memory.data(), {2}), dense(&memory[2], {2}));
  EXPECT_EQ(memory, (std::vector<Complex>{3, 1, 4, 2}));
}

}  // namespace
}  // namespace bandwright
