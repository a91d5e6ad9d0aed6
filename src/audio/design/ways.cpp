#include "audio/design/ways.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/decibels.h"
#include "core/fail.h"

namespace bandwright::internal {
namespace {

/// Where the first tap of the way's delayed filters belongs, which may be before frame 0.
Index start_of(const Way& way) { return split_delay(way.delay).start() - way.lead; }

double gain_of(const Way& way) { return (way.inverted ? -1 : 1) * from_decibels(way.gain_db); }

Index look_ahead_of(const std::vector<Way>& ways) {
  Index look_ahead = 0;
  for (const Way& way : ways) {
    if (!way.muted) look_ahead = std::max(look_ahead, -start_of(way));
  }
  return look_ahead;
}

Index tail_of(const std::vector<Way>& ways) {
  Index taps = 1;
  Index delay = 0;
  for (const Way& way : ways) {
    for (const Fir& filter : way.channels) taps = std::max(taps, std::ssize(filter) - way.lead);
    delay = std::max(delay, split_delay(way.delay).rounded_up());
  }
  return taps - 1 + delay;
}

Index latency_of(const std::vector<Way>& ways) {
  std::optional<Index> earliest;
  for (const Way& way : ways) {
    for (const Fir& filter : way.channels) {
      const std::optional<Index> peak = peak_of(filter);
      if (peak && (!earliest || *peak - way.lead < *earliest)) earliest = *peak - way.lead;
    }
  }
  return std::max<Index>(earliest.value_or(0), 0);
}

/// The point about which a linear-phase filter is symmetric or antisymmetric. `peak` is its `peak_of`.
std::optional<double> centre_of(const Fir& filter, Index peak) {
  const double tolerance = 1e-6 * std::abs(filter[peak]);
  Index first = 0;
  Index last = std::ssize(filter) - 1;
  while (filter[first] == 0) ++first;
  while (filter[last] == 0) --last;
  for (; first < last; ++first, --last) {
    if (std::abs(std::abs(filter[first]) - std::abs(filter[last])) > tolerance) return std::nullopt;
  }
  return static_cast<double>(first + last) / 2;
}

Fir response_of(const Way& way, const Fir& filter, Index look_ahead) {
  if (way.muted) return Fir(std::ssize(filter) - way.lead + look_ahead);
  const double gain = gain_of(way);
  Fir response(look_ahead + start_of(way));
  for (const double tap : interpolated(filter, split_delay(way.delay))) response.push_back(gain * tap);
  return response;
}

/// Whether the first `count` taps hold less than -140 dB of the filter's energy.
bool begins_in_silence(std::span<const double> filter, Index count) {
  const auto energy = [](std::span<const double> taps) {
    return std::inner_product(taps.begin(), taps.end(), taps.begin(), 0.0);
  };
  return energy(filter.first(std::min(count, std::ssize(filter)))) <= 1e-14 * energy(filter);
}

}  // namespace

TimedChain connect_ways(const std::vector<Way>& ways, std::size_t channels) {
  TimedChain timed{.chain = {Link{.matrix = {.inputs = channels, .outputs = ways.size() * channels}}},
                   .look_ahead = look_ahead_of(ways),
                   .latency = latency_of(ways),
                   .tail = tail_of(ways)};
  FirMatrix& matrix = timed.chain.front().matrix;
  for (std::size_t index = 0; index < ways.size(); ++index) {
    const Way& way = ways[index];
    const bool shared = way.channels.size() == 1;
    if (!shared && way.channels.size() != channels) {
      fail(ErrorCode::invalid_argument,
           "way {} has {} filters; give it one, or one for each of the {} channels", index + 1,
           way.channels.size(), channels);
    }
    if (way.muted) continue;
    const SplitDelay delay = split_delay(way.delay);
    const std::size_t first_filter = matrix.filters.size();
    for (const Fir& filter : way.channels) matrix.filters.push_back(interpolated(filter, delay));
    for (std::size_t channel = 0; channel < channels; ++channel) {
      matrix.paths.push_back({.input = channel,
                              .output = index * channels + channel,
                              .filter = first_filter + (shared ? 0 : channel),
                              .gain = gain_of(way),
                              .delay = static_cast<std::size_t>(timed.look_ahead + start_of(way))});
    }
  }
  return timed;
}

std::vector<double> aligning_delays(const std::vector<Way>& ways, double rate) {
  std::vector<std::optional<double>> peaks;
  bool is_linear_phase = true;
  for (const Way& way : ways) {
    std::optional<double>& earliest = peaks.emplace_back();
    for (const Fir& filter : way.channels) {
      const std::optional<Index> peak = peak_of(filter);
      if (way.muted || !peak) continue;
      const std::optional<double> centre = centre_of(filter, *peak);
      is_linear_phase = is_linear_phase && centre;
      const double time = centre.value_or(static_cast<double>(*peak)) - static_cast<double>(way.lead);
      earliest = std::min(time, earliest.value_or(time));
    }
  }
  double latest = 0;
  for (const std::optional<double>& peak : peaks) latest = std::max(latest, peak.value_or(0));
  std::vector<double> delays;
  delays.reserve(peaks.size());
  for (const std::optional<double>& peak : peaks) delays.push_back(latest - peak.value_or(latest));
  // A minimum-phase woofer peaks some milliseconds after its tweeter, and is right as it is.
  const double most = rate * (is_linear_phase ? 0.001 : 0.020);
  if (std::ranges::none_of(delays, [most](double delay) { return delay > most; })) return {};
  return delays;
}

void drop_silent_look_ahead(WayResponses& responses) {
  const auto is_silent = [&](const Fir& filter) { return begins_in_silence(filter, responses.look_ahead); };
  for (const std::vector<Fir>& channels : responses.ways) {
    if (!std::ranges::all_of(channels, is_silent)) return;
  }
  for (std::vector<Fir>& channels : responses.ways) {
    for (Fir& filter : channels) {
      filter.erase(filter.begin(), filter.begin() + std::min(responses.look_ahead, std::ssize(filter)));
    }
  }
  responses.look_ahead = 0;
}

WayResponses impulse_responses(const std::vector<Way>& ways) {
  WayResponses responses{.look_ahead = look_ahead_of(ways)};
  for (const Way& way : ways) {
    std::vector<Fir>& channels = responses.ways.emplace_back();
    for (const Fir& filter : way.channels) channels.push_back(response_of(way, filter, responses.look_ahead));
  }
  drop_silent_look_ahead(responses);
  return responses;
}

}  // namespace bandwright::internal
