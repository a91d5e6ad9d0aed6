#include "image_values.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/fail.h"
#include "core/pixel_type.h"
#include "values.h"

namespace bandwright::cli {
namespace {

using internal::fail;

constexpr auto kInvalid = ErrorCode::invalid_argument;

/// A number of pixels or a bare one. Nothing if `text` is neither.
std::optional<Quantity> parse_uncalibrated(std::string_view text) {
  // With the micro sign and the Greek letter, which look alike.
  constexpr std::array<std::string_view, 4> kCalibrated = {"um", "nm", "\u00b5m", "\u03bcm"};
  std::optional<Quantity> quantity = parse_quantity(text);
  if (!quantity || quantity->unit.empty() || quantity->unit == "px") return quantity;
  if (std::ranges::count(kCalibrated, quantity->unit) == 0) return std::nullopt;
  fail(ErrorCode::unsupported,
       "'{}' needs the picture's calibration, which is not read; divide it by a pixel's size, and write the "
       "result like 8px",
       text);
}

}  // namespace

double parse_cutoff(std::string_view text) {
  constexpr double kHighest = std::numbers::sqrt2 / 2;  // In the spectrum's corners.
  constexpr std::string_view kRemedy = "write a period like 8px, or cycles per pixel like 0.125";
  const std::optional<Quantity> cutoff = parse_uncalibrated(text);
  if (!cutoff) fail(kInvalid, "'{}' is not a cutoff in known units; {}", text, kRemedy);
  if (cutoff->number <= 0) fail(kInvalid, "'{}' is not a cutoff above 0; {}", text, kRemedy);
  if (cutoff->unit == "px") {
    if (1 / cutoff->number <= kHighest) return 1 / cutoff->number;
    fail(kInvalid, "'{}' is below the shortest period, {:.3f} pixels; a frequency is written without px",
         text, 1 / kHighest);
  }
  if (cutoff->number > kHighest) {
    fail(kInvalid,
         "'{0}' is above the highest frequency, {1:.4f} cycles per pixel; for a period, write {0}px", text,
         kHighest);
  }
  return cutoff->number;
}

std::pair<double, double> parse_band(std::string_view text) {
  const std::vector<double> cutoffs = parse_list(text, parse_cutoff);
  if (cutoffs.size() != 2 || cutoffs.front() == cutoffs.back()) {
    fail(kInvalid, "'{}' is not two different cutoffs; write them like 40px,3px", text);
  }
  return {cutoffs.front(), cutoffs.back()};
}

double parse_sigma(std::string_view text) {
  const std::optional<Quantity> sigma = parse_uncalibrated(text);
  if (!sigma || sigma->number < 0) {
    fail(kInvalid, "'{}' is not a number of pixels, 0 or more; write it like 1.5", text);
  }
  return sigma->number;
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
