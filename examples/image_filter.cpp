// Takes fine stripes out of an 8-bit picture with a low-pass filter, in place.
//
// Usage: example_image_filter [DEVICE]
#include <bandwright/bandwright.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <numbers>
#include <vector>

namespace {

constexpr std::size_t kHeight = 480;
constexpr std::size_t kWidth = 640;

/// The picture without stripes: broad waves from top to bottom.
long scene(std::size_t pixel) {
  const std::size_t row = pixel / kWidth;
  return std::lround(128 + 80 * std::cos(2 * std::numbers::pi * static_cast<double>(row) / 120));
}

}  // namespace

int main(int count, char** arguments) try {
  std::vector<std::uint8_t> pixels(kHeight * kWidth);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = static_cast<std::uint8_t>(scene(i) + (i % 2 == 0 ? 30 : -30));
  }

  // Keep what is coarser than 8 pixels. This scene repeats, so its edges wrap; most should reflect, the
  // default.
  const bandwright::Device device(count > 1 ? arguments[1] : "auto");
  const bandwright::ImageFilter smooth(device, {.height = kHeight, .width = kWidth},
                                       bandwright::Mask::lowpass(1.0 / 8, {.order = 4}),
                                       {.edge = bandwright::Edge::wrap});
  const auto picture = bandwright::dense(pixels.data(), {kHeight, kWidth});
  smooth.apply(picture, picture);

  long worst = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) worst = std::max(worst, std::abs(pixels[i] - scene(i)));
  std::printf("On %s, stripes of 30 levels are down to %ld\n", device.id().c_str(), worst);
  return worst <= 1 ? 0 : 1;
} catch (const bandwright::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
