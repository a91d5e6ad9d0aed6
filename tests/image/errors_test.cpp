// Requests that make no sense are refused at once, in words that name the cause.
#include <cstdint>
#include <limits>
#include <vector>

#include "bandwright/image_filter.h"
#include "support/failures.h"

namespace bandwright {
namespace {

using internal::fails_with;

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

auto is_invalid(const std::string& text) { return fails_with(ErrorCode::invalid_argument, text); }

auto making(ImageSize size, const ImageOptions& options = {}) {
  return [=] { return ImageFilter(Device("cpu"), size, Mask::blur(1), options); };
}

TEST(MaskErrors, ACutoffThatIsNoPositiveNumber) {
  for (const double cutoff : {0.0, -0.1, kNaN, kInfinity}) {
    EXPECT_THAT([&] { return Mask::lowpass(cutoff); }, is_invalid("cutoff")) << cutoff;
    EXPECT_THAT([&] { return Mask::highpass(cutoff); }, is_invalid("cutoff")) << cutoff;
    EXPECT_THAT([&] { return Mask::bandpass(0.1, cutoff); }, is_invalid("cutoff")) << cutoff;
    EXPECT_THAT([&] { return Mask::bandstop(cutoff, 0.1); }, is_invalid("cutoff")) << cutoff;
  }
}

TEST(MaskErrors, AnOrderOutOfRange) {
  for (const int order : {0, -1, 1001})
    EXPECT_THAT([&] { return Mask::lowpass(0.1, {.order = order}); }, is_invalid("order")) << order;
}

TEST(MaskErrors, TooManyBands) {
  const auto multiply_without_end = [] {
    Mask mask;
    for (int band = 0; band < 1000; ++band) mask = mask * Mask::lowpass(0.4);
  };
  EXPECT_THAT(multiply_without_end, fails_with(ErrorCode::unsupported, "bands"));
}

TEST(MaskErrors, ASigmaThatIsNegativeOrNotFinite) {
  for (const double sigma : {-1.0, kNaN, kInfinity})
    EXPECT_THAT([&] { return Mask::blur(sigma); }, is_invalid("sigma")) << sigma;
}

TEST(MaskErrors, AKernelOfTheWrongShape) {
  const std::vector<double> taps(8, 1);
  for (const std::vector<std::size_t>& shape : {std::vector<std::size_t>{8}, {2, 2, 2, 1}, {0, 3}, {3, 0}})
    EXPECT_THAT([&] { return Mask::kernel(dense(taps.data(), shape)); }, is_invalid("kernel"));
}

TEST(MaskErrors, AKernelThatIsNotFinite) {
  for (const double tap : {kNaN, -kInfinity}) {
    const std::vector<double> taps = {1, tap};
    EXPECT_THAT([&] { return Mask::kernel(dense(taps.data(), {1, 2})); }, is_invalid("kernel")) << tap;
  }
}

TEST(MaskErrors, AKernelThatIsNotInHostMemory) {
  const double tap = 1;
  EXPECT_THAT([&] { return Mask::kernel(dense(&tap, {1, 1}, Location::device)); }, is_invalid("kernel"));
  EXPECT_THAT([] { return Mask::kernel(dense<const double>(nullptr, {1, 1})); }, is_invalid("kernel"));
}

TEST(MaskErrors, AKernelForVolumesOnAPlane) {
  const std::vector<double> taps(8, 1);
  const Mask mask = Mask::kernel(dense(taps.data(), {2, 2, 2}));
  EXPECT_THAT([&] { return ImageFilter(Device("cpu"), {4, 4}, mask); }, is_invalid("for volumes"));
}

TEST(MaskErrors, GivenGainsOffTheirGrid) {
  const std::vector<double> gains(12, 1);
  const Mask mask = Mask::gains(dense(gains.data(), {3, 4}));
  EXPECT_THAT([&] { return ImageFilter(Device("cpu"), {4, 3}, mask); },
              is_invalid("mask is 4x3, but the picture 3x4"));
  for (const Mask& each : {mask, Mask::notch(0.1, 0.2)})
    EXPECT_THAT([&] { return ImageFilter(Device("cpu"), {3, 4}, each, {.edge = Edge::reflect}); },
                is_invalid("must be wrap"));
}

TEST(DeconvolutionErrors, APsfThatMakesNoSense) {
  const auto making_from = [](const std::vector<double>& psf, const std::vector<std::size_t>& shape) {
    return [=] { return Deconvolution(dense(psf.data(), shape)); };
  };
  EXPECT_THAT(making_from({0, 0}, {1, 2}), is_invalid("sum is 0"));
  EXPECT_THAT(making_from({0.1F, 0.2F, -0.3F}, {1, 3}), is_invalid("sum is 0"));
  EXPECT_THAT(making_from({1, kNaN}, {1, 2}), is_invalid("PSF"));
  EXPECT_THAT(making_from({1, 1}, {2}), is_invalid("PSF"));
}

TEST(DeconvolutionErrors, APsfOfTheWrongRank) {
  const std::vector<double> psf(8, 1);
  const Deconvolution flat(dense(psf.data(), {2, 4})), deep(dense(psf.data(), {2, 2, 2}));
  EXPECT_THAT([&] { return ImageFilter(Device("cpu"), {4, 4}, deep); }, is_invalid("three axes"));
  EXPECT_THAT([&] { return ImageFilter(Device("cpu"), {4, 4, 4}, flat); }, is_invalid("two axes"));
}

TEST(DeconvolutionErrors, OptionsOutOfRange) {
  const double tap = 1;
  EXPECT_THAT([&] { return Deconvolution(dense(&tap, {1, 1}), {.iterations = 0}); },
              is_invalid("iterations"));
  for (const double balance : {0.0, kNaN, kInfinity})
    EXPECT_THAT([&] { return Deconvolution(dense(&tap, {1, 1}), {.balance = balance}); },
                is_invalid("balance"));
}

TEST(ImageOptionErrors, ASpacingThatIsNoPositiveNumber) {
  for (const double spacing : {0.0, kNaN, kInfinity})
    EXPECT_THAT(making({4, 4, 4}, {.z_spacing = spacing}), is_invalid("spacing"));
}

TEST(ImageOptionErrors, KeepingMissingPixelsInIntegers) {
  const ImageFilter filter = making({1, 1}, {.missing = Missing::keep})();
  const float input = 1;
  std::uint8_t output = 0;
  EXPECT_THAT([&] { filter.apply(dense(&input, {1, 1}), dense(&output, {1, 1})); },
              is_invalid("cannot hold missing"));
}

TEST(ImageOptionErrors, ASideOfZero) {
  EXPECT_THAT(making({0, 4}), is_invalid("sides"));
  EXPECT_THAT(making({4, 0}), is_invalid("sides"));
}

TEST(ImageOptionErrors, ASizeBeyondMemory) {
  constexpr std::size_t kOne = 1, kMost = std::numeric_limits<std::size_t>::max();
  // The product of the second is 0 in 64 bits.
  for (const ImageSize size : {ImageSize{kOne << 22, kOne << 22}, {kOne << 32, kOne << 32}, {1, kMost}})
    EXPECT_THAT(making(size), ::testing::Throws<Error>()) << size.width;
}

TEST(ImageOptionErrors, AMaximumThatIsNoPositiveNumber) {
  for (const double maximum : {0.0, -1.0, kNaN, kInfinity})
    EXPECT_THAT(making({4, 4}, {.maximum = maximum}), is_invalid("maximum")) << maximum;
}

TEST(ImageOptionErrors, AScaleThatIsNotFinite) {
  for (const double scale : {kNaN, kInfinity}) {
    EXPECT_THAT([&] { return ImageFilter(Device("cpu"), {4, 4}, Sobel{.scale = scale}); },
                is_invalid("scale"))
        << scale;
  }
}

TEST(ImageOptionErrors, ACudaStreamOnTheCpu) {
  EXPECT_THAT(making({4, 4}, {.cuda_stream = nullptr}), is_invalid("CUDA"));
}

class ImageArrayErrors : public ::testing::Test {
 protected:
  void TearDown() override {
    EXPECT_THAT(memory_, ::testing::Each(3)) << "a call that was refused has written something";
  }

  /// By a filter of 4 x 8 pixels.
  static void expect_refused(const Pixels<const void>& input, const Pixels<void>& output,
                             const std::string& text) {
    const ImageFilter filter(Device("cpu"), {4, 8}, Mask::highpass(0.1));
    EXPECT_THAT([&] { filter.apply(input, output); }, is_invalid(text));
  }

  float* at(std::size_t first) { return &memory_.at(first); }

 private:
  std::vector<float> memory_ = std::vector<float>(256, 3);
};

TEST_F(ImageArrayErrors, AShapeThatIsNotTheFilters) {
  expect_refused(dense(at(0), {8, 4}), dense(at(128), {8, 4}), "shape");
  expect_refused(dense(at(0), {4, 8}), dense(at(128), {4, 7}), "shape");
  expect_refused(dense(at(0), {32}), dense(at(128), {32}), "shape");
}

TEST_F(ImageArrayErrors, PlanesThatDoNotPairUp) {
  expect_refused(dense(at(0), {2, 4, 8}), dense(at(128), {3, 4, 8}), "shape");
  expect_refused(dense(at(0), {4, 8}), dense(at(128), {2, 4, 8}), "shape");
}

TEST_F(ImageArrayErrors, AMaximumThatTheOutputCannotHold) {
  const ImageFilter filter(Device("cpu"), {4, 8}, Mask(), {.maximum = 256});
  const View<std::uint8_t> bytes = dense(reinterpret_cast<std::uint8_t*>(at(128)), {4, 8});
  EXPECT_THAT([&] { filter.apply(dense(at(0), {4, 8}), bytes); }, is_invalid("maximum"));
}

TEST_F(ImageArrayErrors, ANullPointer) {
  expect_refused(dense<float>(nullptr, {4, 8}), dense(at(0), {4, 8}), "no memory");
  expect_refused(dense(at(0), {4, 8}), dense<float>(nullptr, {4, 8}), "no memory");
}

TEST_F(ImageArrayErrors, AnOutputThatOverlapsItself) {
  expect_refused(dense(at(0), {4, 8}), View<float>(at(128), {4, 8}, {4, 1}), "overlap");
  expect_refused(dense(at(0), {2, 4, 8}), View<float>(at(128), {2, 4, 8}, {0, 8, 1}), "overlap");
}

TEST_F(ImageArrayErrors, AnOutputThatPartlyCoversTheInput) {
  expect_refused(dense(at(0), {4, 8}), dense(at(31), {4, 8}), "overlap");
  expect_refused(dense(at(1), {4, 8}), dense(at(0), {4, 8}), "overlap");
}

TEST_F(ImageArrayErrors, TheSameStartWithOtherStridesOrAnotherType) {
  expect_refused(dense(at(0), {4, 8}), View<float>(at(0), {4, 8}, {1, 4}), "overlap");
  expect_refused(dense(at(0), {4, 8}), dense(reinterpret_cast<std::uint8_t*>(at(0)), {4, 8}), "overlap");
}

}  // namespace
}  // namespace bandwright
