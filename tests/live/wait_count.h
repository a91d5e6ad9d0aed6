// The linker sends our code's locks and waits through wait_count.cpp; CMakeLists.txt lists them.
#pragma once

namespace bandwright::internal::testing {

/// The locks taken and the waits begun so far, on this thread.
long wait_count();

}  // namespace bandwright::internal::testing
