// allocation_count.cpp replaces operator new, in the programs that list it among their sources.
#pragma once

namespace bandwright::internal::testing {

/// So far, on all threads.
long allocation_count();

}  // namespace bandwright::internal::testing
