#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "core/integers.h"

namespace bandwright::cli {

/// Raises a batch's peaks to one file's, and adds that file's clips. Files may differ in their channels.
inline void add_levels(std::vector<double>& peaks, std::vector<internal::Index>& clipped,
                       std::span<const double> file_peaks, std::span<const internal::Index> file_clipped) {
  peaks.resize(std::max(peaks.size(), file_peaks.size()));
  clipped.resize(peaks.size());
  for (std::size_t channel = 0; channel < file_peaks.size(); ++channel) {
    peaks[channel] = std::max(peaks[channel], file_peaks[channel]);
    clipped[channel] += file_clipped[channel];
  }
}

}  // namespace bandwright::cli
