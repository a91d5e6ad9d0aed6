#pragma once

#include <fmt/format.h>

#include <utility>

#include "bandwright/error.h"

namespace bandwright::internal {

/// Throws an Error. The message is one line: what it concerns, the cause, and the remedy if there is one.
template <class... Arguments>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw Error(code, fmt::format(message, std::forward<Arguments>(arguments)...));
}

}  // namespace bandwright::internal
