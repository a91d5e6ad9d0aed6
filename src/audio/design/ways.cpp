#include "audio/design/ways.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "audio/convolve_on_cpu.h"
#include "audio/design/windowed_sinc.h"
#include "core/fail.h"

namespace bandwright::internal {
namespace {

struct Delay {
  Index whole = 0;
  double fraction = 0;
  Index lead = 0;  ///< The filter's own.

  [[nodiscard]] Index rounded_up() const { return whole + (fraction > 0 ? 1 : 0); }
  /// Where the delayed filter's first tap belongs, which may be before frame 0.
  [[nodiscard]] Index start() const { return whole - lead - (fraction > 0 ? kInterpolatorLookAhead : 0); }
};

Delay delay_of(const Way& way) {
  if (std::isnan(way.delay) || way.delay < 0 || way.delay > kMaxDelay) {
    fail(ErrorCode::invalid_argument, "a delay of {} samples is out of range; use 0 to {}", way.delay,
         kMaxDelay);
  }
  // A delay in milliseconds often misses a whole number of frames by a rounding error.
  if (std::abs(way.delay - std::round(way.delay)) < 1e-8)
    return {.whole = std::llround(way.delay), .lead = way.lead};
  return {.whole = static_cast<Index>(way.delay),
          .fraction = way.delay - std::floor(way.delay),
          .lead = way.lead};
}

double gain_of(const Way& way) { return (way.inverted ? -1 : 1) * std::pow(10.0, way.gain_db / 20); }

Index look_ahead_of(const std::vector<Way>& ways) {
  Index look_ahead = 0;
  for (const Way& way : ways) {
    if (!way.muted) look_ahead = std::max(look_ahead, -delay_of(way).start());
  }
  return look_ahead;
}

Fir interpolated(const Fir& filter, Delay delay) {
  if (delay.fraction == 0) return filter;
  const FirMatrix matrix{
      .inputs = 1, .outputs = 1, .filters = {fractional_delay(delay.fraction)}, .paths = {{}}};
  return convolve_on_cpu(matrix, filter, std::ssize(filter) + std::ssize(matrix.filters[0]) - 1);
}

Index tail_of(const std::vector<Way>& ways) {
  Index taps = 1;
  Index delay = 0;
  for (const Way& way : ways) {
    for (const Fir& filter : way.channels) taps = std::max(taps, std::ssize(filter) - way.lead);
    delay = std::max(delay, delay_of(way).rounded_up());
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
  const Delay delay = delay_of(way);
  const double gain = gain_of(way);
  Fir response(look_ahead + delay.start());
  for (const double tap : interpolated(filter, delay)) response.push_back(gain * tap);
  return response;
}

/// Whether the first `count` taps hold less than -140 dB of the filter's energy.
bool begins_in_silence(std::span<const double> filter, Index count) {
  const auto energy = [](std::span<const double> taps) {
    return std::inner_product(taps.begin(), taps.end(), taps.begin(), 0.0);
  };
  return energy(filter.first(count)) <= 1e-14 * energy(filter);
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
    const Delay delay = delay_of(way);
    const std::size_t first_filter = matrix.filters.size();
    for (const Fir& filter : way.channels) matrix.filters.push_back(interpolated(filter, delay));
    for (std::size_t channel = 0; channel < channels; ++channel) {
      matrix.paths.push_back({.input = channel,
                              .output = index * channels + channel,
                              .filter = first_filter + (shared ? 0 : channel),
                              .gain = gain_of(way),
                              .delay = static_cast<std::size_t>(timed.look_ahead + delay.start())});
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

WayResponses impulse_responses(const std::vector<Way>& ways) {
  WayResponses responses{.look_ahead = look_ahead_of(ways)};
  bool look_ahead_is_silent = true;
  for (const Way& way : ways) {
    std::vector<Fir>& channels = responses.ways.emplace_back();
    for (const Fir& filter : way.channels) {
      channels.push_back(response_of(way, filter, responses.look_ahead));
      look_ahead_is_silent = look_ahead_is_silent && begins_in_silence(channels.back(), responses.look_ahead);
    }
  }
  if (!look_ahead_is_silent) return responses;

  for (std::vector<Fir>& channels : responses.ways) {
    for (Fir& filter : channels) filter.erase(filter.begin(), filter.begin() + responses.look_ahead);
  }
  responses.look_ahead = 0;
  return responses;
}

}  // namespace bandwright::internal
