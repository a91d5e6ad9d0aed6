// Errors that a test expects, and those for which it skips.
#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>

#include "bandwright/error.h"

namespace bandwright::internal {

/// Matches a callable that throws an Error with this code, whose message is one line that holds `text`.
inline auto fails_with(ErrorCode code, const std::string& text) {
  using ::testing::HasSubstr;
  return ::testing::Throws<Error>(::testing::AllOf(
      ::testing::Property(&Error::code, code),
      ::testing::Property(&Error::what, ::testing::AllOf(HasSubstr(text), ::testing::Not(HasSubstr("\n"))))));
}

/// Runs `action`, and gives the reason if what it needs is not on this machine.
template <class Action>
std::optional<std::string> why_unavailable(Action action) {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::device_unavailable) throw;
    return error.what();
  }
  return std::nullopt;
}

}  // namespace bandwright::internal
