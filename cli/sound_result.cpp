#include "sound_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/decibels.h"
#include "shares_text.h"
#include "text.h"

namespace bandwright::cli {
namespace {

using internal::Index;

/// The decibels, in whole tenths, by which `peak` must fall.
double excess_of(double peak) {
  // The largest integer is a step below full scale, and dither adds a step. This is 3 steps of s16 below.
  constexpr double kCeiling = 0.9999;
  return std::max(1.0, std::ceil(10 * internal::to_decibels(peak / kCeiling))) / 10;
}

/// Without the binary fraction's noise, which would make -3.6 into -3.5999999999999996.
std::string decibels_text(double decibels) {
  return fmt::format("{}", std::round(decibels * 1e6) / 1e6 + 0.0);
}

}  // namespace

std::string describe_sound(const std::string& name, const internal::StreamShape& shape) {
  const std::string length = shape.frames ? fmt::format("{} ({})", clock_time(*shape.frames, shape.rate),
                                                        counted(*shape.frames, "frame"))
                                          : "length unknown";
  return fmt::format("{}: {} of {} at {} Hz, {}", name, counted(shape.channels, "channel"),
                     name_of(shape.format), shape.rate, length);
}

std::string describe_work(const SoundResult& result) {
  const internal::Report& report = result.report;
  std::string text =
      fmt::format("Took {:.2f} s on {}", report.times_ms.total / 1000, describe_shares(report.devices));
  if (result.normalize_gain_db) text += fmt::format(", normalised by {:+.2f} dB", *result.normalize_gain_db);
  if (result.live)
    text += fmt::format(", in blocks of {}. Underruns: {}", result.live->block, result.live->underruns);
  return text;
}

std::string summary_of(const SoundResult& result, const std::vector<std::string>& channel_names) {
  const internal::Report& report = result.report;
  std::string text = summary_of(result.filters) + harmless(describe_sound(result.name, result.shape)) + "\n";
  text += describe_work(result);

  constexpr std::string_view kRow = "{:>6}  {:>9}  {:>9}  {}\n";
  text += "\n" + fmt::format(kRow, "Output", "Peak dBFS", "Clipped", "Signal");
  for (std::size_t channel = 0; channel < report.peaks.size(); ++channel) {
    const double peak = report.peaks[channel];
    text += fmt::format(kRow, channel + 1,
                        peak > 0 ? fmt::format("{:+.1f}", internal::to_decibels(peak)) : "silent",
                        report.clipped[channel], harmless(channel_names[channel]));
  }
  return text;
}

std::optional<std::string> clip_warning(const SoundResult& result, std::vector<double> gains_db,
                                        std::optional<double> normalize_dbfs) {
  const Index clipped = std::reduce(result.report.clipped.begin(), result.report.clipped.end());
  if (clipped == 0) return std::nullopt;

  const double excess = excess_of(std::ranges::max(result.report.peaks));
  if (gains_db.empty()) gains_db = {0};
  std::string cure;
  if (normalize_dbfs) {
    cure = "--normalize=" + decibels_text(*normalize_dbfs - excess);
  } else {
    for (const double gain : gains_db)
      cure += (cure.empty() ? "--gain " : ",") + decibels_text(gain - excess);
  }
  return fmt::format("{}: {} clipped; use {}", result.name, counted(clipped, "sample"), cure);
}

}  // namespace bandwright::cli
