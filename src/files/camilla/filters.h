#pragma once

#include <filesystem>

#include "files/camilla/context.h"
#include "files/camilla/setting.h"

namespace bandwright::internal::camilla {

/// An entry of `filters` in the file `configuration`. Adds its files and warnings to `reading`.
NamedFilter read_filter(const Setting& filter, const std::filesystem::path& configuration,
                        const Context& context, Reading& reading);

/// The factor that `gain`, `scale`, `inverted` and `mute` come to. Without `gain` it is 1, or -1 or 0.
double factor_of(const Setting& settings);

}  // namespace bandwright::internal::camilla
