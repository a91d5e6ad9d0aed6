#pragma once

#include <optional>
#include <string_view>

namespace bandwright::internal {

/// `step` units in micrometres, for a unit as ImageJ, OME or FITS spells it. Nothing unless the unit is a
/// length and the step a number other than 0. The sign, which is a direction, is dropped.
std::optional<double> in_micrometres(std::optional<double> step, std::string_view unit);

}  // namespace bandwright::internal
