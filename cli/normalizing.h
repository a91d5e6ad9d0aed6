// The first pass of `--normalize`, which only measures.
#pragma once

#include <algorithm>
#include <cmath>

#include "run/report.h"
#include "run/sink.h"

namespace bandwright::cli {

class DiscardingSink final : public internal::Sink {
 public:
  void write(std::span<const std::byte>) override {}
  void finish() override {}
};

inline double normalizing_gain(const internal::Report& measured, double dbfs) {
  const double peak = measured.peaks.empty() ? 0 : std::ranges::max(measured.peaks);
  return peak == 0 ? 1 : std::pow(10.0, dbfs / 20) / peak;
}

}  // namespace bandwright::cli
