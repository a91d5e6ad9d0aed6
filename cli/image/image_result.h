// What came of an image command.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/device.h"
#include "files/image/image.h"
#include "run/report.h"

namespace bandwright::cli {

/// What the work finds out as it runs.
struct ImageMeasures {
  internal::StageTimes times_ms;
  std::vector<double> peaks;  ///< By channel, before clipping, at full scale 1.
  std::vector<internal::Index> clipped;
};

struct ImageResult {
  std::string name;          ///< Of the output.
  internal::ImageInfo info;  ///< Of the output.
  Precision precision = Precision::float32;
  internal::DeviceInfo device;
  ImageMeasures measures;
  std::vector<std::string> warnings;
};

/// "scan.png: 640x480 with 3 channels of u8".
std::string describe_image(const std::string& name, const internal::ImageInfo& info);

/// Adds the channels that no device has metered. Those do not clip.
void measure_remaining_channels(const internal::Image& output, ImageMeasures& measures);

/// If any sample clipped: how many, and the options that cure it.
std::optional<std::string> clip_warning(const ImageResult& result);

std::string to_text(const ImageResult& result);

}  // namespace bandwright::cli
