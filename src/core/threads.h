#pragma once

namespace bandwright::internal {

constexpr int kMostThreads = 4096;

/// `asked`, or for 0 the processors that this process may run on. Throws on a count that makes no sense.
int threads_for(int asked);

}  // namespace bandwright::internal
