#pragma once

#include <cstdlib>
#include <filesystem>

namespace bandwright::internal {

/// Empty if the variable is unset or empty.
inline std::filesystem::path path_from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

}  // namespace bandwright::internal
