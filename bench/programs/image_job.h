// Planes of 8-bit noise, filtered to 8 bits: the same job in every program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bandwright/image_filter.h"
#include "noise_bits.h"

namespace bandwright::bench {

struct ImageJob {
  /// The first two are a Butterworth low-pass of order 2, with those edges.
  enum class Kind : std::uint8_t { wrap, reflect, sobel };
  static constexpr double kCutoff = 0.125;

  int width = 0;
  int height = 0;
  int planes = 0;
  Kind kind = Kind::wrap;

  /// At most 2^31.
  [[nodiscard]] ON_HOST_AND_DEVICE std::size_t pixels() const {
    return static_cast<std::size_t>(width) * height * planes;
  }
  [[nodiscard]] Edge edge() const {
    return kind == Kind::wrap ? Edge::wrap : kind == Kind::reflect ? Edge::reflect : Edge::nearest;
  }
  [[nodiscard]] ImageSize size() const {
    return {static_cast<std::size_t>(height), static_cast<std::size_t>(width)};
  }
  template <class T>
  [[nodiscard]] View<T> view(T* data, Location location) const {
    return dense(data, {static_cast<std::size_t>(planes), size().height, size().width}, location);
  }
  /// As `parse_image_job` takes it.
  [[nodiscard]] std::string name() const;
};

/// WIDTHxHEIGHTxPLANES:KIND, such as "1920x1080x32:reflect".
ImageJob parse_image_job(const std::string& text);

/// That, or the jobs of "G3", "G4" or "G5", which is also called "sobel".
std::vector<ImageJob> parse_image_jobs(const std::string& text);

ON_HOST_AND_DEVICE inline std::uint8_t noise_pixel(std::size_t index) {
  return static_cast<std::uint8_t>(noise_bits(index) >> 56);
}

std::vector<std::uint8_t> noise_image(const ImageJob& job);

inline ImageFilter filter_for(const Device& device, const ImageJob& job, ImageOptions options = {}) {
  options.edge = job.edge();
  if (job.kind == ImageJob::Kind::sobel) return {device, job.size(), Sobel{}, options};
  return {device, job.size(), Mask::lowpass(ImageJob::kCutoff), options};
}

}  // namespace bandwright::bench
