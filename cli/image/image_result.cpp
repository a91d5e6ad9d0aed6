#include "image_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "channel_levels.h"
#include "files/file_name.h"
#include "run/stage_times.h"
#include "samples.h"
#include "shares_text.h"
#include "text.h"

namespace bandwright::cli {
namespace {

using namespace internal;

Index all_clipped(const ImageMeasures& measures) {
  return std::reduce(measures.clipped.begin(), measures.clipped.end());
}

std::optional<std::string> clip_warning(const std::string& name, const ImageMeasures& measures,
                                        Index samples) {
  const Index clipped = all_clipped(measures);
  if (clipped == 0) return std::nullopt;
  return fmt::format(
      "{}: {} clipped, {:.3g}% of all, with a peak of {:.3g} times white; to keep them, use --normalize, or "
      "write a .tif with --format f32",
      name, counted(clipped, "sample"), 100.0 * static_cast<double>(clipped) / static_cast<double>(samples),
      std::ranges::max(measures.peaks));
}

std::string description_of(const ImageResult& result) {
  return describe_image(result.output.value_or(result.input), result.info);
}

std::string notes_of(const ImageResult& result) {
  std::string text;
  for (const std::string& note : result.findings.notes) text += harmless(note) + "\n";
  return text;
}

}  // namespace

std::string describe_image(const std::string& name, const ImageInfo& info) {
  return fmt::format("{}: {}{}", name, info.planes() > 1 ? counted(info.planes(), "plane") + " of " : "",
                     describe_plane(info));
}

void raise_peaks(std::span<const std::byte> planes, const ImageInfo& info, int first_channel,
                 std::span<double> peaks) {
  with_samples(planes, info.type, [&](auto samples) {
    for (Index channel = first_channel; channel < info.channels; ++channel) {
      double peak = 0;
      for (Index i = channel; i < std::ssize(samples); i += info.channels)
        peak = std::max(peak, std::abs(static_cast<double>(samples[i])));
      peaks[channel] = std::max(peaks[channel], peak / full_scale_of(info));
    }
  });
}

void count_wide_clipping(std::span<const std::byte> planes, const ImageInfo& info, std::span<Index> clipped) {
  const auto [lowest, beyond] =
      info.wide_integer == WideInteger::u64 ? std::pair{-0.5, 0x1p64} : std::pair{-0x1p63, 0x1p63};
  const std::span samples(reinterpret_cast<const double*>(planes.data()), planes.size() / sizeof(double));
  for (Index i = 0; i < std::ssize(samples); ++i) {
    const Index channel = i % info.channels;
    if (channel < info.colour_channels() && (samples[i] < lowest || samples[i] >= beyond)) ++clipped[channel];
  }
}

void add_measures(ImageMeasures& sum, const ImageMeasures& part) {
  add_times(sum.times_ms, part.times_ms);
  sum.times_ms.write += part.times_ms.write;
  add_shares(sum.devices, part.devices);
  sum.plans += part.plans;
  add_levels(sum.peaks, sum.clipped, part.peaks, part.clipped);
}

std::optional<std::string> clip_warning(const ImageResult& result) {
  return clip_warning(result.output.value_or(result.input), result.measures, result.info.samples());
}

std::optional<std::string> clip_warning(const std::string& folder, const ImageBatchResult& result) {
  Index samples = 0;
  for (const ImageResult& file : result.files) samples += file.info.samples();
  return clip_warning(folder, result.measures, samples);
}

std::string to_text(const ImageResult& result) {
  return notes_of(result) + summary_lines(description_of(result), result.measures.times_ms.total,
                                          describe_shares(result.measures.devices));
}

std::string to_text(const ImageBatchResult& result) {
  if (result.files.empty()) return {};
  std::string text;
  for (const std::string& name : result.skipped) {
    text += harmless(name) + (extension_of(name) == ".gz"
                                  ? ": skipped, since it is compressed; unpack it with gunzip\n"
                                  : ": skipped, since it is not a picture\n");
  }
  for (const ImageResult& file : result.files) {
    const Index clipped = all_clipped(file.measures);
    text += notes_of(file) + harmless(description_of(file)) +
            (clipped > 0 ? fmt::format(", {} clipped\n", clipped) : "\n");
  }
  return text + summary_lines("Wrote " + counted(result.files.size(), "file"), result.measures.times_ms.total,
                              describe_shares(result.measures.devices));
}

}  // namespace bandwright::cli
