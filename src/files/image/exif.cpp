#include "files/image/exif.h"

#include <tiff.h>

#include <cmath>

#include "files/byte_order.h"

namespace bandwright::internal {

Exif parse_exif(std::string_view bytes) {
  constexpr std::size_t kEntryBytes = 12;
  const auto number = [&](std::size_t offset, std::size_t size) -> std::size_t {
    if (offset + size > bytes.size()) return 0;
    const std::string_view digits = bytes.substr(offset, size);
    return bytes.starts_with("MM") ? from_big_endian(digits) : from_little_endian(digits);
  };
  const auto fraction = [&](std::size_t offset) {
    const auto denominator = static_cast<double>(number(offset + 4, 4));
    return denominator == 0 ? 0 : static_cast<double>(number(offset, 4)) / denominator;
  };

  Exif exif;
  double x = 0, y = 0;
  int unit = RESUNIT_INCH;
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    // An entry has a tag, a type, a count, and the value or its offset.
    const std::size_t entry = directory + 2 + i * kEntryBytes;
    const std::size_t value = number(entry + 8, number(entry + 2, 2) == TIFF_SHORT ? 2 : 4);
    switch (number(entry, 2)) {
      case TIFFTAG_ORIENTATION: exif.orientation = static_cast<int>(value); break;
      case TIFFTAG_XRESOLUTION: x = fraction(value); break;
      case TIFFTAG_YRESOLUTION: y = fraction(value); break;
      case TIFFTAG_RESOLUTIONUNIT: unit = static_cast<int>(value); break;
      default: break;
    }
  }
  exif.resolution = tiff_resolution(x, y, unit);
  return exif;
}

std::optional<Resolution> tiff_resolution(double x, double y, int unit) {
  using enum Resolution::Unit;
  if (x <= 0 || y <= 0 || !std::isfinite(x + y)) return std::nullopt;
  return Resolution{x, y, unit == RESUNIT_INCH ? inch : unit == RESUNIT_CENTIMETER ? centimetre : none};
}

}  // namespace bandwright::internal
