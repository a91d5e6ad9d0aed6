// What can be wrong with any input, worded once for all the readers.
#pragma once

#include <string_view>

#include "files/input_file.h"

namespace bandwright::internal {

[[noreturn]] void fail_truncated(const InputFile& file, std::string_view evidence);
[[noreturn]] void fail_damaged(const InputFile& file, std::string_view evidence);

void require_not_empty(InputFile& file);

}  // namespace bandwright::internal
