#include "files/image/fits_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "files/image/length_units.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

constexpr std::size_t kKeywordBytes = 8;

/// `words` has a space before and after each.
bool is_among(std::string_view word, std::string_view words) {
  return !word.empty() && contains(words, fmt::format(" {} ", word));
}

/// Such as "wave" for 'WAVE-F2W'.
std::string kind_of_axis(const FitsCards& cards, int axis) {
  const std::string type = fits_value(cards, fmt::format("CTYPE{}", axis)).value_or("");
  return lower_case(type.substr(0, type.find_first_of("- ")));
}

/// The micrometres that one step along `axis` moves in the world: a column of CD, or of PC times CDELT.
std::optional<double> step_along(const FitsCards& cards, int axis, int axes) {
  const auto number = [&](std::string_view stem, int world) {
    return fits_number(cards, fmt::format("{}{}_{}", stem, world, axis));
  };
  const auto length = [&](std::optional<double> step, int world) {
    // A wavelength is no distance.
    const std::string kind = kind_of_axis(cards, world);
    if (kind.starts_with("wav") || is_among(kind, " awav lambda ")) step.reset();
    return in_micrometres(step, fits_value(cards, fmt::format("CUNIT{}", world)).value_or(""));
  };
  if (!length(1, axis)) return std::nullopt;
  double total = 0;
  for (int world = 1; world <= axes; ++world) {
    const std::optional<double> scale = fits_number(cards, fmt::format("CDELT{}", world)),
                                part = number("PC", world);
    std::optional<double> step = number("CD", world);
    if (!step && (scale || part)) step = scale.value_or(1) * part.value_or(world == axis ? 1 : 0);
    total = std::hypot(total, length(step, world).value_or(0));
  }
  return in_micrometres(total, "um");
}

}  // namespace

std::string_view fits_keyword(std::string_view card) { return trim(card.substr(0, kKeywordBytes)); }

std::optional<std::string> fits_value(const FitsCards& cards, std::string_view keyword) {
  const auto found = std::ranges::find(cards, keyword, fits_keyword);
  if (found == cards.end() || found->size() <= kKeywordBytes || (*found)[kKeywordBytes] != '=')
    return std::nullopt;
  const std::string_view value = trim(std::string_view(*found).substr(kKeywordBytes + 1));
  if (value.starts_with('\'')) return std::string(trim(value.substr(1, value.find('\'', 1) - 1)));
  return std::string(trim(value.substr(0, value.find('/'))));
}

std::optional<double> fits_number(const FitsCards& cards, std::string_view keyword) {
  std::string text = lower_case(fits_value(cards, keyword).value_or(""));
  std::ranges::replace(text, 'd', 'e');  // Fortran's exponent for doubles.
  return parse_decimal(text);
}

std::string fits_card(std::string_view keyword, std::string_view value) {
  return value.starts_with('\'') ? fmt::format("{:8}= {}", keyword, value)
                                 : fmt::format("{:8}= {:>20}", keyword, value);
}

void erase_cards(FitsCards& cards, const std::function<bool(const std::string&)>& is_unwanted) {
  FitsCards kept;
  bool drops = false;
  for (std::string& card : cards) {
    if (fits_keyword(card) != "CONTINUE") drops = is_unwanted(card);
    if (!drops) kept.push_back(std::move(card));
  }
  cards = std::move(kept);
}

FitsCards lasting_cards(FitsCards cards, bool is_compressed) {
  constexpr std::string_view kOfStorage =
      " SIMPLE XTENSION BITPIX NAXIS EXTEND PCOUNT GCOUNT BSCALE BZERO BLANK DATAMIN DATAMAX CHECKSUM "
      "DATASUM END ";
  constexpr std::string_view kOfTiles =
      " TFIELDS TTYPE TFORM TUNIT THEAP ZIMAGE ZCMPTYPE ZBITPIX ZNAXIS ZTILE ZNAME ZVAL ZMASKCMP ZSIMPLE "
      "ZTENSION ZEXTEND ZBLOCKED ZPCOUNT ZGCOUNT ZHECKSUM ZDATASUM ZQUANTIZ ZDITHER ZBLANK ZSCALE ZZERO ";
  erase_cards(cards, [&](const std::string& card) {
    const std::string_view keyword = fits_keyword(card);
    const std::string_view stem = keyword.substr(0, keyword.find_last_not_of("0123456789") + 1);
    if (stem == "NAXIS" || is_among(keyword, kOfStorage)) return true;
    return is_compressed &&
           (is_among(stem, kOfTiles) || (keyword == "EXTNAME" && contains(card, "COMPRESSED_IMAGE")));
  });
  return cards;
}

void read_fits_axes(const FitsCards& cards, ImageInfo& info) {
  const int axes = static_cast<int>(info.stack.size()) + 2;
  info.spacing = {.x = step_along(cards, 1, axes), .y = step_along(cards, 2, axes)};
  info.axes.clear();
  for (int axis = 3; axis <= axes; ++axis) {
    const std::string kind = kind_of_axis(cards, axis);
    const std::optional<double> step = step_along(cards, axis, axes);
    char letter = step || kind == "z" ? 'Z' : 'Q';
    if (is_among(kind, " time utc tai tt tdb mjd ")) letter = 'T';
    if (is_among(kind, " stokes channel rgb ")) letter = 'C';
    if (info.axes.find(letter) != std::string::npos) letter = 'Q';
    if (letter == 'Z') info.spacing.z = step;
    info.axes.insert(info.axes.begin(), letter);
  }
}

FitsCards fits_axis_cards(const ImageInfo& info) {
  const std::string letters =
      std::string(info.channels > 1 ? "XYS" : "XY").append(info.axes.rbegin(), info.axes.rend());
  FitsCards cards;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const char letter = letters[i];
    const auto add = [&](std::string_view stem, std::string_view value) {
      cards.push_back(fits_card(fmt::format("{}{}", stem, i + 1), value));
    };
    const auto step = letter == 'X'   ? info.spacing.x
                      : letter == 'Y' ? info.spacing.y
                      : letter == 'Z' ? info.spacing.z
                                      : std::nullopt;
    if (letter == 'T') add("CTYPE", "'TIME'");
    if (letter == 'C' || letter == 'S') add("CTYPE", "'CHANNEL'");
    if (letter == 'Z' || step) add("CTYPE", fmt::format("'{}'", letter));
    if (!step) continue;
    add("CUNIT", "'um'");
    add("CDELT", fmt::format("{:.12E}", *step));
    add("CRPIX", "1.0");
    add("CRVAL", "0.0");
  }
  return cards;
}

}  // namespace bandwright::internal
