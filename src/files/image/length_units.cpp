#include "files/image/length_units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "files/text.h"

namespace bandwright::internal {
namespace {

using Unit = std::pair<std::string_view, double>;

constexpr auto kUnits = std::to_array<Unit>({
    {"pm", 1e-6}, {"a", 1e-4},         {"angstrom", 1e-4}, {"nm", 1e-3},     {"nanometer", 1e-3},
    {"um", 1},    {"micron", 1},       {"micrometer", 1},  {"mm", 1e3},      {"millimeter", 1e3},
    {"cm", 1e4},  {"centimeter", 1e4}, {"dm", 1e5},        {"m", 1e6},       {"meter", 1e6},
    {"km", 1e9},  {"kilometer", 1e9},  {"in", 25'400},     {"inch", 25'400}, {"inches", 25'400},
});

/// The micro sign, the Greek letter and the two ångströms, as Java's escapes and in UTF-8. Latin-1 comes
/// last, since its bytes are parts of those.
constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\\u00b5", "u"},
    {"\\u03bc", "u"},
    {"\\u00c5", "a"},
    {"\\u212b", "a"},
    {"\u00b5", "u"},
    {"\u03bc", "u"},
    {"\u00c5", "a"},
    {"\u212b", "a"},
    {"\xB5", "u"},
    {"\xC5", "a"},
    {"metre", "meter"},
});

}  // namespace

std::optional<double> in_micrometres(std::optional<double> step, std::string_view unit) {
  unit = trim(unit);
  // Letter case matters only in megametres and petametres, and a bare A is the ampere.
  if (!step || unit == "Mm" || unit == "Pm" || unit == "A") return std::nullopt;
  std::string name = lower_case(unit);
  for (const auto& [from, to] : kSpellings) replace_all(name, from, to);
  if (name.ends_with("ers") || name.ends_with("ons") || name.ends_with("oms")) name.pop_back();
  const auto* found = std::ranges::find(kUnits, name, &Unit::first);
  if (found == kUnits.end()) return std::nullopt;
  const double length = std::abs(*step) * found->second;
  return std::isnormal(length) ? std::optional(length) : std::nullopt;
}

}  // namespace bandwright::internal
