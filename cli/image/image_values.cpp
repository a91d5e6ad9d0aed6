#include "image_values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "core/pixel_type.h"
#include "values.h"

namespace bandwright::cli {
namespace {

using internal::fail;

constexpr auto kInvalid = ErrorCode::invalid_argument;

/// Nothing if the unit is not a calibrated one.
std::optional<double> micrometres_of(const Quantity& quantity) {
  // With the micro sign and the Greek letter, which look alike.
  constexpr std::array<std::string_view, 3> kMicrometre = {"um", "\u00b5m", "\u03bcm"};
  if (std::ranges::count(kMicrometre, quantity.unit) > 0) return quantity.number;
  return quantity.unit == "nm" ? std::optional(quantity.number / 1000) : std::nullopt;
}

/// A bare number, or one of pixels or calibrated units. Nothing if `text` is none of those.
std::optional<Quantity> parse_known(std::string_view text) {
  std::optional<Quantity> quantity = parse_quantity(text);
  const bool is_known =
      quantity && (quantity->unit.empty() || quantity->unit == "px" || micrometres_of(*quantity));
  return is_known ? quantity : std::nullopt;
}

}  // namespace

Cutoff parse_cutoff(std::string_view text) {
  constexpr double kHighest = std::numbers::sqrt2 / 2;  // In the spectrum's corners.
  constexpr std::string_view kRemedy = "write a period like 8px or 2um, or cycles per pixel like 0.125";
  const std::optional<Quantity> cutoff = parse_known(text);
  if (!cutoff) fail(kInvalid, "'{}' is not a cutoff in known units; {}", text, kRemedy);
  if (cutoff->number <= 0) fail(kInvalid, "'{}' is not a cutoff above 0; {}", text, kRemedy);
  if (const auto period = micrometres_of(*cutoff)) return {1 / *period, true, std::string(text)};
  if (cutoff->unit == "px") {
    if (1 / cutoff->number <= kHighest) return {1 / cutoff->number, false, std::string(text)};
    fail(kInvalid, "'{}' is below the shortest period, {:.3f} pixels; a frequency is written without px",
         text, std::ceil(1000 / kHighest) / 1000);
  }
  if (cutoff->number > kHighest) {
    fail(kInvalid,
         "'{0}' is above the highest frequency, {1:.4f} cycles per pixel; for a period, write {0}px", text,
         kHighest);
  }
  return {cutoff->number, false, std::string(text)};
}

std::vector<Cutoff> parse_band(std::string_view text) {
  std::vector<Cutoff> cutoffs = parse_list(text, parse_cutoff);
  if (cutoffs.size() != 2 || (cutoffs[0].frequency == cutoffs[1].frequency &&
                              cutoffs[0].is_calibrated == cutoffs[1].is_calibrated)) {
    fail(kInvalid, "'{}' is not two different cutoffs; write them like 40px,3px", text);
  }
  return cutoffs;
}

Length parse_length(std::string_view text) {
  const std::optional<Quantity> length = parse_known(text);
  if (!length || length->number < 0) {
    fail(kInvalid, "'{}' is not a length of 0 or more; write pixels like 1.5, or a length like 0.4um", text);
  }
  const std::optional<double> micrometres = micrometres_of(*length);
  return {micrometres.value_or(length->number), micrometres.has_value(), std::string(text)};
}

internal::Notch parse_notch(std::string_view text) {
  const auto refuse = [&] {
    fail(kInvalid,
         "'{}' is neither auto nor FX,FY[,RADIUS] in cycles per pixel, such as 0.25,-0.1; spectrum --peaks "
         "lists them",
         text);
  };
  std::vector<double> numbers = parse_list(text, [&](std::string_view item) {
    const Quantity quantity = parse_quantity(item).value_or(Quantity{.unit = "none"});
    if (!quantity.unit.empty()) refuse();
    return quantity.number;
  });
  if (numbers.size() != 2 && numbers.size() != 3 && numbers.size() != 5) refuse();
  numbers.resize(5);
  const internal::Notch notch{numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
  check_notch(notch);
  return notch;
}

Edge parse_edge(std::string_view text) {
  using enum Edge;
  return parse_choice<Edge>(
      text, {{"reflect", reflect}, {"mirror", mirror}, {"nearest", nearest}, {"wrap", wrap}, {"zero", zero}});
}

PixelType parse_pixel_format(std::string_view text) {
  if (const auto type = internal::parse_pixel_type(text)) return *type;
  fail(kInvalid, "'{}' is not one of u8, s8, u16, s16, u32, s32, f32, f64", text);
}

}  // namespace bandwright::cli
