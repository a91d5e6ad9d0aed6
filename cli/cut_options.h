// Options whose values a space has cut off, which the parser takes for files.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "command.h"

namespace bandwright::cli {

/// Whether a word begins with a number that an option could take, unlike the file name "01.wav".
bool looks_like_value(std::string_view word);

/// How to write the first option among `words` whose numbers a space has cut off: `--normalize=-3` for
/// `--normalize -3`, and `--split 120,800` for `--split 120 800`.
std::optional<std::string> rejoined_option(const std::vector<Command>& commands,
                                           std::span<const char* const> words);

}  // namespace bandwright::cli
