#pragma once

#include <vector>

#include "bandwright/fir.h"

namespace bandwright::internal {

struct ResponsePoint {
  double hertz = 0;
  double decibels = 0;  ///< Minus infinity where nothing passes.
};

using Response = std::vector<ResponsePoint>;

/// A logarithmic axis that ends at the Nyquist frequency.
struct FrequencyAxis {
  double rate = 0;
  double lowest = 0;
  int columns = 0;

  /// 0 at the lowest frequency and 1 at the highest.
  [[nodiscard]] double position_of(double hertz) const;
};

/// Each filter's gain along the axis, in rising order of frequency. Where a column holds many bins it
/// keeps the least and the greatest, so that no narrow peak or notch falls between two points.
std::vector<Response> magnitude_responses(const std::vector<Fir>& filters, const FrequencyAxis& axis);

}  // namespace bandwright::internal
