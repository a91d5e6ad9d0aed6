// What came of an image command.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "batch_files.h"
#include "files/image/image.h"
#include "run/report.h"

namespace bandwright::cli {

/// What the work finds out as it runs.
struct ImageMeasures {
  internal::StageTimes times_ms;
  std::vector<internal::DeviceShare> devices;
  int plans = 0;              ///< How many were compiled.
  std::vector<double> peaks;  ///< By channel, before clipping, at full scale 1.
  std::vector<internal::Index> clipped;
};

/// In the JSON report, a list of objects whose values are numbers.
struct ReportedList {
  using Entry = std::vector<std::pair<std::string, double>>;

  std::string key;
  std::vector<Entry> entries;
};

/// What a command has to say about one input. With `--json` only `lists` are printed, and otherwise the rest.
struct Findings {
  std::vector<std::string> notes;  ///< Lines of the summary.
  std::string listing;  ///< Whole lines that were asked for, so they go to stdout even with `--quiet`.
  std::vector<ReportedList> lists;
};

struct ImageResult {
  std::string input;
  std::optional<std::string> output;
  internal::ImageInfo info;  ///< Of the output, or without one of the input.
  Precision precision = Precision::float32;
  ImageMeasures measures;
  Findings findings;
  std::vector<std::string> warnings;
};

struct ImageBatchResult {
  std::vector<ImageResult> files;
  std::vector<BatchFailure> failures;
  std::vector<std::string> skipped;
  ImageMeasures measures;  ///< The sums, and the highest peaks.
  std::vector<std::string> warnings;
};

/// "scan.png: 640x480 with 3 channels of u8".
std::string describe_image(const std::string& name, const internal::ImageInfo& info);

/// For the channels from `first_channel` on, which no device has metered and which do not clip.
void raise_peaks(std::span<const std::byte> planes, const internal::ImageInfo& info, int first_channel,
                 std::span<double> peaks);

/// For planes of 64-bit integers, which a device meters as doubles and which saturate only as they are
/// written.
void count_wide_clipping(std::span<const std::byte> planes, const internal::ImageInfo& info,
                         std::span<internal::Index> clipped);

void add_measures(ImageMeasures& sum, const ImageMeasures& part);

/// If any sample clipped: how many, and the options that cure it.
std::optional<std::string> clip_warning(const ImageResult& result);
std::optional<std::string> clip_warning(const std::string& folder, const ImageBatchResult& result);

std::string to_text(const ImageResult& result);
std::string to_text(const ImageBatchResult& result);

}  // namespace bandwright::cli
