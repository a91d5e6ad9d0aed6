#include "audio/paths.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fail.h"
#include "core/host_memory.h"

namespace bandwright::internal {
namespace {

constexpr std::size_t kMostChannels = std::size_t{1} << 20;

void check_channels(std::size_t count, std::string_view side) {
  if (count == 0 || count > kMostChannels) {
    fail(ErrorCode::invalid_argument, "a convolver needs from 1 to {} {}, not {}", kMostChannels, side,
         count);
  }
}

std::span<const double> trimmed(const Fir& taps, std::size_t index) {
  if (taps.empty()) fail(ErrorCode::invalid_argument, "filter {} has no taps", index);
  const auto bad = std::ranges::find_if(taps, [](double tap) { return !std::isfinite(tap); });
  if (bad != taps.end()) {
    fail(ErrorCode::invalid_argument, "tap {} of filter {} is not finite", bad - taps.begin(), index);
  }
  const auto is_not_zero = [](double tap) { return tap != 0; };
  const auto first = std::ranges::find_if(taps, is_not_zero);
  if (first == taps.end()) return {};
  return {first, std::ranges::find_if(taps.rbegin(), taps.rend(), is_not_zero).base()};
}

void check_path(const FirMatrix& matrix, std::size_t index) {
  const FirPath& path = matrix.paths[index];
  const auto check_below = [&](std::string_view what, std::size_t value, std::size_t count) {
    if (value < count) return;
    fail(ErrorCode::invalid_argument, "path {} names {} {}, but the matrix has {}, counted from 0", index,
         what, value, count);
  };
  check_below("input", path.input, matrix.inputs);
  check_below("output", path.output, matrix.outputs);
  check_below("filter", path.filter, matrix.filters.size());
  if (!std::isfinite(path.gain))
    fail(ErrorCode::invalid_argument, "the gain of path {} is not finite", index);
  constexpr auto kLongest = static_cast<std::size_t>(kLongestResponse);
  if (path.delay > kLongest || path.delay + matrix.filters[path.filter].size() > kLongest) {
    fail(ErrorCode::invalid_argument,
         "the delay and taps of path {} come to more than the limit of {} frames", index, kLongest);
  }
}

}  // namespace

SortedPaths sort_paths(const FirMatrix& matrix) {
  check_channels(matrix.inputs, "inputs");
  check_channels(matrix.outputs, "outputs");
  Index all_taps = 0;
  for (const Fir& taps : matrix.filters) all_taps += std::ssize(taps);
  require_room_for_taps("a convolution", all_taps);
  std::vector<std::span<const double>> filters;
  filters.reserve(matrix.filters.size());
  for (const Fir& taps : matrix.filters) filters.push_back(trimmed(taps, filters.size()));

  std::vector<Path> paths;
  std::vector<bool> needs_fft(matrix.outputs);
  for (std::size_t index = 0; index < matrix.paths.size(); ++index) {
    check_path(matrix, index);
    const FirPath& path = matrix.paths[index];
    const std::span<const double> taps = filters[path.filter];
    if (taps.empty() || path.gain == 0) continue;
    paths.push_back(
        {.input = static_cast<int>(path.input),
         .output = static_cast<int>(path.output),
         .taps = taps,
         .gain = path.gain,
         .delay = static_cast<Index>(path.delay) + (taps.data() - matrix.filters[path.filter].data())});
    if (taps.size() > 1) needs_fft[path.output] = true;
  }

  SortedPaths sorted;
  for (const Path& path : paths) (needs_fft[path.output] ? sorted.spectral : sorted.direct).push_back(path);
  for (std::size_t output = 0; output < matrix.outputs; ++output) {
    if (!needs_fft[output]) sorted.direct_outputs.push_back(static_cast<int>(output));
  }
  return sorted;
}

Index tail_of(const FirMatrix& matrix) {
  std::size_t tail = 0;
  for (const FirPath& path : matrix.paths)
    tail = std::max(tail, path.delay + matrix.filters[path.filter].size() - 1);
  return static_cast<Index>(tail);
}

FirMatrix fan_out(std::vector<Fir> ways, std::size_t channels) {
  check_channels(channels, "channels");
  check_channels(ways.size() * channels, "outputs");
  FirMatrix matrix{.inputs = channels, .outputs = ways.size() * channels, .filters = std::move(ways)};
  for (std::size_t output = 0; output < matrix.outputs; ++output) {
    matrix.paths.push_back({.input = output % channels, .output = output, .filter = output / channels});
  }
  return matrix;
}

}  // namespace bandwright::internal
