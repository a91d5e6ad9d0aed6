#include "filter_exports.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <memory>
#include <set>

#include "audio/design/plot.h"
#include "core/fail.h"
#include "files/file_name.h"
#include "files/sound_file.h"
#include "text.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

fs::path path_of_way(const fs::path& folder, std::size_t way) {
  return folder / fmt::format("way{}.wav", way + 1);
}

/// Files of an earlier export with more ways would pass for part of this one.
std::optional<std::string> leftover_warning(const fs::path& folder, std::size_t ways) {
  std::set<std::size_t> leftovers;
  std::error_code unlisted;  // A folder may be writable but not readable.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unlisted)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with("way")) continue;
    std::size_t number = 0;
    std::from_chars(&name[3], std::to_address(name.end()), number);
    if (number > ways && path_of_way({}, number - 1) == name) leftovers.insert(number - 1);
  }
  if (leftovers.empty()) return std::nullopt;
  std::string names;
  for (const std::size_t way : leftovers)
    names += (names.empty() ? "" : ", ") + path_of_way({}, way).string();
  return fmt::format("{}: also holds {}, but this export has {}; remove what is left of an earlier one",
                     folder.string(), names, counted(ways, "way"));
}

template <class Real>
std::unique_ptr<Sink> write_filter(const fs::path& path, const std::vector<Fir>& channels, int rate) {
  std::size_t taps = 1;
  for (const Fir& channel : channels) taps = std::max(taps, channel.size());
  std::vector<Real> frames;
  frames.reserve(taps * channels.size());
  for (std::size_t tap = 0; tap < taps; ++tap) {
    for (const Fir& channel : channels) {
      const double value = tap < channel.size() ? channel[tap] : 0;
      if (std::abs(value) > std::numeric_limits<Real>::max()) {
        fail(ErrorCode::invalid_argument, "{}: tap {} is too large to save; lower --gain", path.string(),
             tap);
      }
      frames.push_back(static_cast<Real>(value));
    }
  }
  std::unique_ptr<Sink> sink =
      create_sound(path, {.channels = static_cast<int>(channels.size()),
                          .rate = rate,
                          .format = sizeof(Real) == 4 ? SampleFormat::f32 : SampleFormat::f64,
                          .frames = static_cast<Index>(taps)});
  sink->write(std::as_bytes(std::span(frames)));
  return sink;
}

std::string plot_of(const FilterExports& exports, WayResponses responses, int rate) {
  std::vector<PlottedWay> ways;
  ways.reserve(responses.ways.size());
  for (std::size_t way = 0; way < responses.ways.size(); ++way) {
    ways.push_back({.label = harmless(exports.labels[way]), .channels = std::move(responses.ways[way])});
  }
  return plot_ways(harmless(exports.title), ways, rate, exports.channel_word);
}

}  // namespace

OptionGroup export_options(ExportArguments& arguments) {
  return {"Exports",
          {
              {"--save-fir", "DIR",
               "Save the ways as way1.wav, way2.wav, ..., with gain, delay and polarity applied",
               [&](auto text) { arguments.folder = text; }},
              {"--plot", "FILE", "Draw each way's magnitude and their sum, as SVG",
               [&](auto text) {
                 if (extension_of(text) != ".svg") {
                   fail(ErrorCode::invalid_argument, "the plot is SVG; give '{}' the extension .svg", text);
                 }
                 arguments.plot = text;
               }},
          }};
}

std::vector<fs::path> paths_of(const FilterExports& exports) {
  std::vector<fs::path> paths;
  if (exports.where.plot) paths.push_back(*exports.where.plot);
  if (!exports.where.folder) return paths;
  for (std::size_t way = 0; way < exports.labels.size(); ++way)
    paths.push_back(path_of_way(*exports.where.folder, way));
  return paths;
}

PendingExports::PendingExports(const FilterExports& exports, int rate, Precision precision) {
  const auto& [folder, plot] = exports.where;
  if (!folder && !plot) return;
  WayResponses responses = exports.responses();
  if (folder) {
    folders_.create(*folder);
    const auto write = precision == Precision::float32 ? write_filter<float> : write_filter<double>;
    for (std::size_t way = 0; way < responses.ways.size(); ++way) {
      filters_.push_back(write(path_of_way(*folder, way), responses.ways[way], rate));
    }
    if (responses.look_ahead > 0) {
      warnings_.push_back(
          fmt::format("{}: every saved filter is {} late, to hold the ringing before a fractional delay",
                      folder->string(), counted(responses.look_ahead, "frame")));
    }
    if (auto warning = leftover_warning(*folder, responses.ways.size()))
      warnings_.push_back(std::move(*warning));
  }
  if (plot) plot_.emplace(*plot).write(plot_of(exports, std::move(responses), rate));
}

void PendingExports::finish() {
  for (const std::unique_ptr<Sink>& filter : filters_) filter->finish();
  if (plot_) plot_->commit();
  folders_.keep();
}

}  // namespace bandwright::cli
