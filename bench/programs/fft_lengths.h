#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace bandwright::bench {

/// The lengths of a row such as "G6", or one length, written as "4096" or "2^12".
std::vector<std::size_t> parse_lengths(const std::string& text);

}  // namespace bandwright::bench
