// Recursive filters, and their responses as taps.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

/// y[n] = b[0] x[n] + b[1] x[n - 1] + ... - a[1] y[n - 1] - ..., where a[0] is 1.
struct Recursion {
  std::vector<double> b;
  std::vector<double> a;

  bool operator==(const Recursion&) const = default;
};

/// The most frames that a recursion may take to die away.
constexpr Index kLongestRinging = Index{1} << 24;

/// Whether every pole is nearer than `radius` to the origin. For 1, that is whether the filter is stable.
bool has_poles_within(const Recursion& recursion, double radius);

/// How many taps to keep so that the magnitudes of the rest add up to at most `floor` times the root of the
/// energy. That root is at most the filter's largest gain, so no input makes more of what is dropped.
Index taps_above(std::span<const double> taps, double floor);

/// `taps` through all the stable `sections`, until the rest is under `floor` in the sense of `taps_above`.
/// Nothing if that takes much more than kLongestRinging frames.
std::optional<Fir> ring_out(std::span<const double> taps, std::span<const Recursion> sections, double floor);

}  // namespace bandwright::internal
