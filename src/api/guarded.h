#pragma once

#include <new>
#include <system_error>

#include "core/fail.h"

namespace bandwright::internal {

/// Calls `work`, and turns the standard library's shortages into the one exception type that we promise.
template <class Work>
auto guarded(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw Error(ErrorCode::out_of_memory, "out of memory");
  } catch (const std::system_error& error) {
    fail(ErrorCode::device_failure, "the system refused a thread or a lock: {}", error.what());
  }
}

}  // namespace bandwright::internal
