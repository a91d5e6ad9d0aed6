#pragma once

#include <string_view>

#include "core/fail.h"

namespace bandwright::cli {

/// Calls `work`, and puts `subject` in front of the message of any Error. The engine knows no file's name.
template <class Work>
auto concerning(std::string_view subject, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    internal::fail(error.code(), "{}: {}", subject, error.what());
  }
}

}  // namespace bandwright::cli
