// The text in a .npy header: {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }
#pragma once

#include <string>
#include <string_view>

#include "files/input_file.h"
#include "files/npy_header.h"

namespace bandwright::internal {

/// Takes the keys in any order, either kind of quote, and Python 2's `3L` and `u''`. Errors name `file`.
NpyHeader parse_npy_dictionary(const InputFile& file, std::string_view text);

std::string npy_dictionary_text(const NpyHeader& header);

}  // namespace bandwright::internal
