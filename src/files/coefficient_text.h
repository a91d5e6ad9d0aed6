#pragma once

#include <string_view>

#include "files/coefficients.h"

namespace bandwright::internal {

/// One channel of taps from text, as `decode_text` gives it. `name` is for messages, which give the line too.
Coefficients parse_coefficient_text(std::string_view name, std::string_view text);

}  // namespace bandwright::internal
