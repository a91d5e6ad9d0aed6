#include "core/threads.h"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "core/fail.h"

namespace bandwright::internal {

int threads_for(int asked) {
  if (asked < 0 || asked > kMostThreads)
    fail(ErrorCode::invalid_argument, "cannot use {} threads; give from 1 to {}", asked, kMostThreads);
  if (asked > 0) return asked;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace bandwright::internal
