#pragma once

#include <utility>

#include "core/fail.h"

namespace bandwright::cli {

/// The filters are sound, but not for this input's rate or channels. The message names the input.
class UnsuitableInput : public Error {
 public:
  using Error::Error;
};

template <class... Arguments>
[[noreturn]] void refuse_input(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw UnsuitableInput(ErrorCode::invalid_argument,
                        fmt::format(message, std::forward<Arguments>(arguments)...));
}

/// Calls `check`, any Error of which is an `UnsuitableInput`.
template <class Check>
void check_input(const Check& check) {
  try {
    check();
  } catch (const Error& error) {
    throw UnsuitableInput(error.code(), error.what());
  }
}

}  // namespace bandwright::cli
