#include "noise_report.h"

#include <fmt/format.h>

#include <cmath>

#include "text.h"

namespace bandwright::cli {
namespace {

using namespace internal;

double period_of(const Notch& notch) { return 1 / std::hypot(notch.fx, notch.fy); }

/// Adding 0 takes the sign off a negative zero.
double rounded(double frequency) { return std::round(frequency * 1e6) / 1e6 + 0.0; }

std::string option_for(const Notch& notch) {
  std::string option =
      fmt::format("--notch {:.6f},{:.6f},{:.4g}", rounded(notch.fx), rounded(notch.fy), notch.radius);
  if (notch.reach_x > 0 || notch.reach_y > 0)
    option += fmt::format(",{:.3g},{:.3g}", notch.reach_x, notch.reach_y);
  return option;
}

}  // namespace

std::string peak_note(const std::string& name, std::span<const Peak> peaks) {
  if (peaks.empty())
    return name +
           ": no periodic noise was found; to remove a pattern that you can see, give filter its frequency "
           "with --notch FX,FY";
  return fmt::format("{}: {} of periodic noise, the largest with period {:.3g}px and amplitude {:.3g}", name,
                     counted(peaks.size(), "peak"), period_of(peaks[0].notch), peaks[0].amplitude);
}

std::string peak_table(std::span<const Peak> peaks) {
  if (peaks.empty()) return {};
  std::string table = fmt::format("{:>8} {:>8} {:>7} {:>5} {:>9} {:>7}  to remove it\n", "fx", "fy", "period",
                                  "dB", "amplitude", "radius");
  for (const auto& [notch, strength, amplitude] : peaks) {
    const auto shown = [](double frequency) { return std::abs(frequency) < 5e-5 ? 0 : frequency; };
    table +=
        fmt::format("{:8.4f} {:8.4f} {:7.2f} {:5.1f} {:9.4g} {:7.4f}  {}\n", shown(notch.fx), shown(notch.fy),
                    period_of(notch), strength, amplitude, notch.radius, option_for(notch));
  }
  return table;
}

ReportedList peak_list(std::span<const Peak> peaks) {
  ReportedList list{.key = "noise_peaks"};
  for (const auto& [notch, strength, amplitude] : peaks) {
    list.entries.push_back({{"fx", notch.fx},
                            {"fy", notch.fy},
                            {"period", period_of(notch)},
                            {"strength_db", strength},
                            {"amplitude", amplitude},
                            {"radius", notch.radius},
                            {"reach_x", notch.reach_x},
                            {"reach_y", notch.reach_y}});
  }
  return list;
}

}  // namespace bandwright::cli
