// The cards of FITS headers: 80 characters each, of which the first 8 are a keyword.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/image/image.h"

namespace bandwright::internal {

constexpr Index kFitsBlockBytes = 2880;
constexpr Index kFitsCardBytes = 80;

using FitsCards = std::vector<std::string>;

/// What headers say beyond how the samples are stored.
struct FitsHeader {
  FitsCards cards;
  std::optional<FitsCards> primary;  ///< If the image is in an extension.
  bool has_checksums = false;
};

std::string_view fits_keyword(std::string_view card);
/// Of the first card with that keyword, without quotes or comment.
std::optional<std::string> fits_value(const FitsCards& cards, std::string_view keyword);
std::optional<double> fits_number(const FitsCards& cards, std::string_view keyword);

/// `value` is a number, T, or text in its quotes.
std::string fits_card(std::string_view keyword, std::string_view value);

/// With each go the CONTINUE cards of its long text, which would otherwise join the card before it.
void erase_cards(FitsCards& cards, const std::function<bool(const std::string&)>& is_unwanted);

/// Without the cards that hold only for the samples as they were stored.
FitsCards lasting_cards(FitsCards cards, bool is_compressed);

/// Sets the axes and the spacing of a picture that has its `stack`.
void read_fits_axes(const FitsCards& cards, ImageInfo& info);
/// The reverse. Several channels make a third axis.
FitsCards fits_axis_cards(const ImageInfo& info);

}  // namespace bandwright::internal
