#include "normalizing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/decibels.h"
#include "terminal.h"

namespace bandwright::cli {

using namespace internal;

double normalizing_gain(const Report& measured, double dbfs) {
  const double peak = measured.peaks.empty() ? 0 : std::ranges::max(measured.peaks);
  return peak == 0 ? 1 : from_decibels(dbfs) / peak;
}

std::optional<std::string> lifted_limiter_warning(const SoundJob& job,
                                                  std::optional<double> normalize_gain_db) {
  constexpr double kRoundingDb = 1e-4;  // Normalising to the limit itself raises nothing.
  const auto limits = [](const Link& link) { return std::ranges::any_of(link.shapers, is_limiter); };
  if (std::ranges::none_of(job.filters.chain, limits)) return std::nullopt;
  const double decibels =
      (job.gains_db.empty() ? 0 : std::ranges::max(job.gains_db)) + normalize_gain_db.value_or(0);
  if (decibels < kRoundingDb) return std::nullopt;
  return fmt::format(
      "{} comes after the configuration's Limiter, and raises its limit by {:.3g} dB, which may harm what it "
      "protects; put a Gain before the Limiter instead",
      normalize_gain_db ? "--normalize" : "--gain", decibels);
}

void warn_of_lifted_limiter(const SoundJob& job, SoundResult& result) {
  if (auto warning = lifted_limiter_warning(job, result.normalize_gain_db))
    print_warning(result.warnings.emplace_back(std::move(*warning)));
}

}  // namespace bandwright::cli
