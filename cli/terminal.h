// Text for the user.
#pragma once

#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <string_view>

namespace bandwright::cli {

/// Writes `text` as it is, at once. Failure is an error on stdout, where the text is a result that was
/// asked for, and is ignored on stderr, where there is no one left to tell.
void print(std::FILE* stream, std::string_view text);

/// One line on stderr, whatever bytes the message holds.
void print_warning(std::string_view message);
void print_warnings(std::span<const std::string> messages);
void print_error(std::string_view message);

/// In words for a user, also where the standard library threw it.
std::string message_of(const std::exception& error);

}  // namespace bandwright::cli
