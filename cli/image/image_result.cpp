#include "image_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "samples.h"
#include "text.h"

namespace bandwright::cli {

using namespace internal;

std::string describe_image(const std::string& name, const ImageInfo& info) {
  return fmt::format("{}: {}{}", name, info.planes() > 1 ? counted(info.planes(), "plane") + " of " : "",
                     describe_plane(info));
}

void measure_remaining_channels(const Image& output, ImageMeasures& measures) {
  const Index channels = output.info().channels;
  with_samples(output, [&](auto samples) {
    for (Index channel = std::ssize(measures.peaks); channel < channels; ++channel) {
      double peak = 0;
      for (Index i = channel; i < std::ssize(samples); i += channels)
        peak = std::max(peak, std::abs(static_cast<double>(samples[i])));
      measures.peaks.push_back(peak / full_scale_of(output.info()));
    }
  });
  measures.clipped.resize(channels);
}

std::optional<std::string> clip_warning(const ImageResult& result) {
  const Index clipped = std::reduce(result.measures.clipped.begin(), result.measures.clipped.end());
  if (clipped == 0) return std::nullopt;
  return fmt::format(
      "{}: {} clipped, {:.3g}% of all, with a peak of {:.3g} times white; to keep them, use --normalize, or "
      "write a .tif with --format f32",
      result.name, counted(clipped, "sample"),
      100.0 * static_cast<double>(clipped) / static_cast<double>(result.info.samples()),
      std::ranges::max(result.measures.peaks));
}

std::string to_text(const ImageResult& result) {
  return summary_lines(describe_image(result.name, result.info), result.measures.times_ms.total,
                       result.device.id);
}

}  // namespace bandwright::cli
