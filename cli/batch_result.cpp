#include "batch_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "channel_levels.h"
#include "core/decibels.h"
#include "run/stage_times.h"
#include "text.h"

namespace bandwright::cli {
namespace {

std::string line_of(const SoundResult& file) {
  const double peak = std::ranges::max(file.report.peaks);
  const internal::Index clipped = std::reduce(file.report.clipped.begin(), file.report.clipped.end());
  std::string line = describe_sound(file.name, file.shape);
  line += peak > 0 ? fmt::format(", peak {:+.1f} dBFS", internal::to_decibels(peak)) : ", silent";
  if (clipped > 0) line += fmt::format(", {} clipped", clipped);
  return harmless(line) + "\n";
}

}  // namespace

internal::Report merge_reports(const std::vector<SoundResult>& files) {
  internal::Report whole;
  for (const SoundResult& file : files) {
    const internal::Report& part = file.report;
    add_shares(whole.devices, part.devices);
    add_times(whole.times_ms, part.times_ms);
    whole.times_ms.write += part.times_ms.write;
    add_levels(whole.peaks, whole.clipped, part.peaks, part.clipped);
  }
  return whole;
}

std::string summary_of(const BatchResult& result) {
  if (result.files.empty()) return {};
  const SoundResult& whole = result.whole;
  std::string text = summary_of(whole.filters);
  for (const std::string& name : result.skipped)
    text += harmless(name) + ": skipped, since it is not sound\n";
  for (const SoundResult& file : result.files) text += line_of(file);
  return text + fmt::format("Wrote {}. {}\n", counted(result.files.size(), "file"), describe_work(whole));
}

std::string to_text(const BatchExplanation& explanation) {
  std::vector<LabelledLine> lines;
  lines.reserve(explanation.files.size());
  for (const BatchFile& file : explanation.files)
    lines.push_back({lines.empty() ? "Batch" : "", file.input.string() + " -> " + file.output.string()});
  return to_text(explanation.first) + labelled_lines(lines);
}

}  // namespace bandwright::cli
