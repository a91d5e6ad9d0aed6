#pragma once

#include <filesystem>

#include "image/gains.h"

namespace bandwright::cli {

/// The taps of a grey picture or a .npy array, in the file's own units.
internal::Gains read_kernel(const std::filesystem::path& path);

}  // namespace bandwright::cli
