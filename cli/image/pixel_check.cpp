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

/// It has no early exit, so that it is vectorised.
template <class T>
bool are_finite(std::span<const T> samples) {
  int missing = 0;
  for (const T sample : samples) missing |= static_cast<int>(!std::isfinite(sample));
  return missing == 0;
}

}  // namespace

bool has_missing_pixels(std::span<const std::byte> planes, const ImageInfo& info) {
  if (!is_float(info.type)) return false;
  return with_samples(planes, info.type, [&](auto samples) {
    if (are_finite(samples)) return false;
    for (Index i = 0; i < std::ssize(samples); i += info.channels) {
      if (!are_finite(samples.subspan(i, info.colour_channels()))) return true;
    }
    return false;
  });
}

bool has_negative_pixels(std::span<const std::byte> planes, const ImageInfo& info) {
  if (is_unsigned(info.type)) return false;
  return with_samples(planes, info.type, [&](auto samples) {
    for (Index i = 0; i < std::ssize(samples); ++i) {
      const double value = samples[i];
      if (value < 0 && std::isfinite(value) && i % info.channels < info.colour_channels()) return true;
    }
    return false;
  });
}

void require_finite_pixels(std::string_view subject, const Image& image) {
  const ImageInfo& info = image.info();
  if (!is_float(info.type)) return;
  with_samples(image, [&](auto samples) {
    for (Index i = 0; i < std::ssize(samples); ++i) {
      const double value = samples[i];
      if (std::isfinite(value) || i % info.channels >= info.colour_channels()) continue;
      fail(ErrorCode::invalid_data, "{}: the pixel at {} is {}; replace it with a number", subject,
           position_of(i, info), std::isnan(value) ? "NaN" : "infinite");
    }
  });
}

}  // namespace bandwright::cli
