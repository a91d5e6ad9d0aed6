#pragma once

#include <string_view>

namespace bandwright::internal {

/// The text of a file in kernels/, which the build embeds. Empty for any other name.
std::string_view kernel_file(std::string_view name);

}  // namespace bandwright::internal
