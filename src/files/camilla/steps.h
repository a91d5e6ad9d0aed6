#pragma once

#include <filesystem>

#include "files/camilla/context.h"
#include "files/camilla/setting.h"

namespace bandwright::internal::camilla {

constexpr Index kMostChannels = 4096;

/// The pipeline of the file `configuration`, with only the filters and mixers that it really uses.
Reading read_steps(const Setting& root, const std::filesystem::path& configuration, const Context& context);

/// The fewest inputs that the pipeline can have.
int inputs_needed(const Setting& root);

}  // namespace bandwright::internal::camilla
