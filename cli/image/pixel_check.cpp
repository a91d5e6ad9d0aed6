#include "pixel_check.h"

#include <cmath>

#include "core/fail.h"
#include "samples.h"

namespace bandwright::cli {
namespace {

using namespace internal;

std::string position_of(Index sample, const ImageInfo& info) {
  const Index pixel = sample / info.channels;
  const Index row = pixel / info.width;
  std::string text = fmt::format("x {}, y {}", pixel % info.width, row % info.height);
  if (info.channels > 1) text += fmt::format(", channel {}", sample % info.channels);
  if (info.planes() > 1) text += fmt::format(", plane {}", row / info.height);
  return text;
}

[[noreturn]] void refuse(std::string_view subject, const std::string& position, double value) {
  if (std::isfinite(value)) {
    fail(ErrorCode::invalid_data,
         "{}: the pixel at {} is {:g}, which would overflow; {}scale the picture down", subject, position,
         value, std::abs(value) <= highest_of(PixelType::f32) ? "use --precision double, or " : "");
  }
  fail(ErrorCode::invalid_data, "{}: the pixel at {} is {}; replace it with a number", subject, position,
       std::isnan(value) ? "NaN" : "infinite");
}

void require_within(std::string_view subject, const Image& image, double largest) {
  const ImageInfo& info = image.info();
  if (!is_float(info.type)) return;
  with_samples(image, [&](auto samples) {
    for (Index i = 0; i < std::ssize(samples); ++i) {
      const double value = samples[i];
      if (std::abs(value) <= largest || i % info.channels >= info.colour_channels()) continue;
      refuse(subject, position_of(i, info), value);
    }
  });
}

}  // namespace

void require_finite_pixels(std::string_view subject, const Image& image) {
  require_within(subject, image, highest_of(PixelType::f64));
}

void require_summable_pixels(std::string_view subject, const Image& image, Precision precision) {
  // Edges may double each side, and a transform's own sums need a little more.
  constexpr double kHeadroom = 16;
  const auto pixels = static_cast<double>(image.info().height * image.info().width);
  require_within(subject, image, highest_of(pixels_of(precision)) / (kHeadroom * pixels));
}

}  // namespace bandwright::cli
