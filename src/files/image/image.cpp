#include "files/image/image.h"

#include <fmt/format.h>

#include <functional>
#include <numeric>
#include <utility>

#include "files/memory.h"

namespace bandwright::internal {

Spacing spacing_of(const Resolution& resolution) {
  if (resolution.unit == Resolution::Unit::none) return {};
  const double micrometres = resolution.unit == Resolution::Unit::inch ? 25'400 : 10'000;
  return {.x = micrometres / resolution.x, .y = micrometres / resolution.y};
}

Index ImageInfo::planes() const {
  return std::accumulate(stack.begin(), stack.end(), Index{1}, std::multiplies());
}

void StackAxes::add(char letter, Index length) {
  if (length == 1) return;
  lengths.push_back(length);
  letters += letter;
}

Index StackAxes::length_of(char letter) const {
  const std::size_t axis = letters.find(letter);
  return axis == std::string::npos ? 1 : lengths[axis];
}

StackAxes long_axes(const ImageInfo& info) {
  StackAxes axes;
  for (std::size_t i = 0; i < info.stack.size(); ++i)
    axes.add(i < info.axes.size() ? info.axes[i] : 'Q', info.stack[i]);
  return axes;
}

void set_axes(ImageInfo& info, const StackAxes& axes) {
  info.stack = axes.lengths;
  info.axes = axes.letters;
}

void set_spacing(ImageInfo& info, const Spacing& spacing) {
  info.spacing = spacing;
  if (spacing.x && spacing.y)
    info.resolution = {1e4 / *spacing.x, 1e4 / *spacing.y, Resolution::Unit::centimetre};
}

std::string_view sample_name(const ImageInfo& info) {
  if (!info.wide_integer) return name_of(info.type);
  return info.wide_integer == WideInteger::s64 ? "s64" : "u64";
}

std::string describe_plane(const ImageInfo& info) {
  return fmt::format("{}x{} with {} channel{} of {}{}", info.width, info.height, info.channels,
                     info.channels == 1 ? "" : "s", sample_name(info),
                     info.maximum ? fmt::format(" up to {}", *info.maximum) : "");
}

Image::Image(ImageInfo info, const std::string& subject) : info_(std::move(info)) {
  const double planes = std::accumulate(info_.stack.begin(), info_.stack.end(), 1.0, std::multiplies());
  const double pixels = planes * static_cast<double>(info_.height) * static_cast<double>(info_.width);
  const std::string what = planes == 1 ? "a picture" : fmt::format("a stack of {:.0f} planes", planes);
  samples_ = allocate_untouched(pixels * info_.channels * bytes_of(info_.type),
                                fmt::format("{}: {} of {}", subject, what, describe_plane(info_)));
}

}  // namespace bandwright::internal
