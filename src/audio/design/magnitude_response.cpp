#include "audio/design/magnitude_response.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "audio/design/long_dft.h"
#include "core/decibels.h"

namespace bandwright::internal {
namespace {

/// Enough bins for a smooth curve at the low end and for several on each ripple, within reason.
Index period_for(const std::vector<Fir>& filters, const FrequencyAxis& axis) {
  constexpr std::size_t kLongest = std::size_t{1} << 20;
  auto period = static_cast<std::size_t>(16 * axis.rate / axis.lowest);
  for (const Fir& filter : filters) period = std::max(period, 4 * filter.size());
  return static_cast<Index>(std::bit_ceil(std::min(period, kLongest)));
}

Response extremes_by_column(const Spectrum& spectrum, double bin_hertz, const FrequencyAxis& axis) {
  const double column_ratio = std::pow(axis.rate / 2 / axis.lowest, 1.0 / axis.columns);
  Response response;
  const auto add = [&](Spectrum::const_iterator bin) {
    response.push_back(
        {static_cast<double>(bin - spectrum.begin()) * bin_hertz, to_decibels(std::abs(*bin))});
  };
  Index first = std::max<Index>(1, static_cast<Index>(axis.lowest / bin_hertz));
  while (first < std::ssize(spectrum)) {
    const Index end = std::clamp(static_cast<Index>(static_cast<double>(first) * column_ratio), first + 1,
                                 std::ssize(spectrum));
    const auto [least, greatest] = std::ranges::minmax_element(
        spectrum.begin() + first, spectrum.begin() + end, {}, [](auto bin) { return std::norm(bin); });
    add(std::min(least, greatest));
    if (least != greatest) add(std::max(least, greatest));
    first = end;
  }
  return response;
}

}  // namespace

double FrequencyAxis::position_of(double hertz) const {
  return std::log(hertz / lowest) / std::log(rate / 2 / lowest);
}

std::vector<Response> magnitude_responses(const std::vector<Fir>& filters, const FrequencyAxis& axis) {
  const Index period = period_for(filters, axis);
  std::vector<Response> responses;
  for (const Spectrum& spectrum : long_dft(filters, period)) {
    responses.push_back(extremes_by_column(spectrum, axis.rate / static_cast<double>(period), axis));
  }
  return responses;
}

}  // namespace bandwright::internal
