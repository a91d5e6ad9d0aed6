// For libraries that are preloaded to make faults.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <cstdlib>
#include <limits>

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

inline const char* text_in(const char* variable) {
  return std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets one.
}

inline std::size_t limit_in(const char* variable) {
  const char* const text = text_in(variable);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : std::numeric_limits<std::size_t>::max();
}
