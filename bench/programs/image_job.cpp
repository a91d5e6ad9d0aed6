#include "image_job.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <string_view>

#include "core/fail.h"

namespace bandwright::bench {
namespace {

using internal::fail;

constexpr std::array<std::string_view, 3> kKindNames = {"wrap", "reflect", "sobel"};
constexpr double kMostPixels = 0x1p31;  // The peers count in 32 bits.

std::vector<ImageJob> headline_jobs(ImageJob::Kind kind) {
  return {{512, 512, 256, kind},
          {4096, 4096, 1, kind},
          {8192, 8192, 1, kind},
          {1920, 1080, 32, kind},
          {6000, 4000, 3, kind}};
}

}  // namespace

std::string ImageJob::name() const {
  return fmt::format("{}x{}x{}:{}", width, height, planes, kKindNames.at(static_cast<std::size_t>(kind)));
}

ImageJob parse_image_job(const std::string& text) {
  ImageJob job;
  char separator = 0;
  std::string kind;
  std::istringstream(text) >> job.width >> separator >> job.height >> separator >> job.planes >> separator >>
      kind;
  const auto* const found = std::ranges::find(kKindNames, kind);
  if (found != kKindNames.end()) job.kind = static_cast<ImageJob::Kind>(found - kKindNames.begin());
  if (job.name() != text || std::min({job.width, job.height, job.planes}) < 1)
    fail(ErrorCode::invalid_argument, "'{}' is not WIDTHxHEIGHTxPLANES and :wrap, :reflect or :sobel", text);
  if (static_cast<double>(job.width) * job.height * job.planes > kMostPixels)
    fail(ErrorCode::invalid_argument, "{} has more than 2^31 pixels", text);
  return job;
}

std::vector<ImageJob> parse_image_jobs(const std::string& text) {
  if (text == "G3") return headline_jobs(ImageJob::Kind::wrap);
  if (text == "G4") return headline_jobs(ImageJob::Kind::reflect);
  if (text == "G5" || text == "sobel") return {{16384, 16384, 1, ImageJob::Kind::sobel}};
  return {parse_image_job(text)};
}

std::vector<std::uint8_t> noise_image(const ImageJob& job) {
  std::vector<std::uint8_t> pixels(job.pixels());
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = noise_pixel(i);
  return pixels;
}

}  // namespace bandwright::bench
