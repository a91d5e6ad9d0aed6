#include "check_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/sample_format.h"
#include "text.h"

namespace bandwright::cli {

using internal::Index;

double CheckResult::bound() const {
  Index large_factors = size;
  for (const Index prime : {2, 3, 5, 7, 11, 13}) {
    while (large_factors % prime == 0) large_factors /= prime;
  }
  const double roundoff = precision == Precision::float32 ? 0x1p-24 : 0x1p-53;
  const double growth = std::sqrt(std::log2(static_cast<double>(size)));
  return roundoff * (large_factors == 1 ? std::max(1.2 * growth, 2.0) : 2.5 * growth);
}

std::string describe_lines(Index batch, Index size) {
  return fmt::format("{} of {}", counted(batch, "line"), counted(size, "complex point"));
}

std::string to_text(const CheckResult& result) {
  return labelled_lines({
      {"Device", fmt::format("{} ({})", result.device.id, result.device.name)},
      {"Transform", fmt::format("{} in {} precision", describe_lines(result.batch, result.size),
                                internal::name_of(result.precision))},
      {"Reference time", fmt::format("{:.3f} ms in {} on one CPU thread", result.reference_ms,
                                     result.precision == Precision::float32 ? "double" : "long double")},
      {"Device time", fmt::format("{:.3f} ms with copies, {:.3f} ms without", result.with_copies_ms(),
                                  result.times_ms.compute)},
      {"Mean squared error", fmt::format("{:.3e}", result.error.mean_square())},
      {"Relative error", fmt::format("{:.3e}, {} the bound of {:.3e}", result.error.relative(),
                                     result.passed() ? "within" : "PAST", result.bound())},
  });
}

}  // namespace bandwright::cli
