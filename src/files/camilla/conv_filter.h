#pragma once

#include <filesystem>

#include "files/camilla/context.h"
#include "files/camilla/setting.h"

namespace bandwright::internal::camilla {

/// The taps of a `Conv` filter in the file `configuration`. Adds the file that holds them to `reading`.
LinearFilter read_conv(const Setting& filter, const std::filesystem::path& configuration,
                       const Context& context, Reading& reading);

}  // namespace bandwright::internal::camilla
