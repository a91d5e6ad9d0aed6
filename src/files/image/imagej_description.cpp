#include "files/image/imagej_description.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "files/image/length_units.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

constexpr std::string_view kOrder = "TZC";

std::string_view key_of(char axis) { return axis == 'T' ? "frames" : axis == 'Z' ? "slices" : "channels"; }

}  // namespace

bool is_imagej_description(std::string_view text) { return content_of(text).starts_with("ImageJ="); }

bool is_in_imagej_order(std::string_view axes) { return contains(kOrder, axes) || axes == "TC"; }

ImagejDescription::ImagejDescription(std::string_view text) {
  for (text = content_of(text); !text.empty();) {
    const std::string_view line = take_until_any(text, "\r\n");
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string_view key = trim(line.substr(0, equals)), value = trim(line.substr(equals + 1));
    if (key != "ImageJ") {
      lines_.emplace_back(key, value);
    } else if (!value.empty()) {
      version_ = value;
    }
  }
}

std::string ImagejDescription::text() const {
  std::string text = fmt::format("ImageJ={}\n", version_);
  for (const auto& [key, value] : lines_) text += fmt::format("{}={}\n", key, value);
  return text;
}

std::optional<std::string_view> ImagejDescription::find(std::string_view key) const {
  const auto found = std::ranges::find(lines_.rbegin(), lines_.rend(), key, &Line::first);
  if (found == lines_.rend()) return std::nullopt;
  return found->second;
}

void ImagejDescription::erase(std::initializer_list<std::string_view> keys) {
  std::erase_if(lines_, [&](const Line& line) { return std::ranges::count(keys, line.first) > 0; });
}

std::optional<double> ImagejDescription::number(std::string_view key) const {
  return parse_decimal(find(key).value_or(""));
}

Index ImagejDescription::count(std::string_view key) const {
  return parse_count(find(key).value_or("1")).value_or(0);
}

/// tifffile's `order` lists the axes from the innermost.
std::string ImagejDescription::order() const {
  std::string axes;
  for (const char letter : lower_case(find("order").value_or("")))
    axes.insert(axes.begin(), static_cast<char>(letter - 'a' + 'A'));
  return std::ranges::is_permutation(axes, kOrder) ? axes : std::string(kOrder);
}

std::optional<StackAxes> ImagejDescription::axes(Index planes, int samples) const {
  // Bio-Formats counts the samples of a pixel as channels.
  const bool counts_samples = count("channels") == samples &&
                              static_cast<double>(count("frames")) * static_cast<double>(count("slices")) ==
                                  static_cast<double>(planes);
  StackAxes axes;
  Index rest = planes;
  for (const char axis : order()) {
    const Index length = axis == 'C' && counts_samples ? 1 : count(key_of(axis));
    if (length == 0 || rest % length != 0) return std::nullopt;
    axes.add(axis, length);
    rest /= length;
  }
  if (rest > 1 && !axes.letters.empty()) return std::nullopt;
  axes.add(find("spacing") ? 'Z' : 'Q', rest);
  return axes;
}

void ImagejDescription::set_axes(const StackAxes& axes) {
  std::vector<Line> counts;
  Index planes = 1;
  for (std::size_t i = axes.letters.size(); i-- > 0;) {
    if (axes.letters[i] != 'Q') counts.emplace_back(key_of(axes.letters[i]), std::to_string(axes.lengths[i]));
    planes *= axes.lengths[i];
  }
  if (planes > 1) counts.emplace(counts.begin(), "images", std::to_string(planes));
  if (axes.letters.size() > 1 && !find("hyperstack")) counts.emplace_back("hyperstack", "true");
  erase({"images", "channels", "slices", "frames"});
  lines_.insert(lines_.begin(), counts.begin(), counts.end());
}

Spacing ImagejDescription::spacing(const Resolution& tags) const {
  using enum Resolution::Unit;
  const std::string_view unit = find("unit").value_or(tags.unit == inch         ? "inch"
                                                      : tags.unit == centimetre ? "cm"
                                                                                : "");
  // ImageJ takes this one pair to mean a resolution in centimetres that is to be shown in micrometres.
  const double scale = unit == "um" && tags.unit == centimetre ? 1e4 : 1;
  // It leaves out a spacing of 1.
  const std::optional<double> depth = find("spacing") || !find("unit") ? number("spacing") : 1.0;
  Spacing spacing{.x = in_micrometres(scale / tags.x, unit),
                  .y = in_micrometres(scale / tags.y, find("yunit").value_or(unit)),
                  .z = in_micrometres(depth, find("zunit").value_or(unit))};
  if (const double ratio = std::abs(number("spacing").value_or(0)) * tags.x;
      !spacing.x && !find("zunit") && std::isnormal(ratio)) {
    spacing.z_in_pixels = ratio;
  }
  return spacing;
}

std::optional<Resolution> ImagejDescription::set_spacing(const Spacing& spacing) {
  if (spacing.z) lines_.emplace_back("spacing", fmt::format("{}", *spacing.z));
  if (!spacing.x) {
    if (spacing.z) lines_.insert(lines_.end(), {{"unit", "pixel"}, {"zunit", "micron"}});
    return std::nullopt;
  }
  lines_.emplace_back("unit", "micron");
  if (!spacing.y) lines_.emplace_back("yunit", "pixel");
  if (!spacing.z) lines_.emplace_back("zunit", "pixel");
  return Resolution{1 / *spacing.x, 1 / spacing.y.value_or(1)};
}

std::optional<double> ImagejDescription::frame_seconds() const {
  const std::optional<double> interval = number("finterval");
  const std::string unit = lower_case(find("tunit").value_or("sec"));
  if (!interval || *interval <= 0) return std::nullopt;
  if (unit == "s" || unit.starts_with("sec")) return interval;
  if (unit == "ms" || unit == "msec") return *interval / 1000;
  if (unit.starts_with("min")) return *interval * 60;
  if (unit == "h" || unit == "hr" || unit.starts_with("hour")) return *interval * 3600;
  return std::nullopt;
}

bool ImagejDescription::means_signed() const {
  return number("cf") == 0 && number("c0") == -32768 && number("c1") == 1;
}

void ImagejDescription::erase_function() { erase({"cf", "c0", "c1", "c2", "c3", "c4", "vunit", "zeroclip"}); }

}  // namespace bandwright::internal
