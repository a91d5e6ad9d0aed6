#include "wait_count.h"

#include <pthread.h>
#include <semaphore.h>

#include <cstdint>
#include <ctime>

namespace {

thread_local long waits = 0;

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-reserved-identifier, readability-identifier-naming)
#define COUNT_CALLS(name, parameters, arguments) \
  extern "C" int __real_##name parameters;       \
  extern "C" int __wrap_##name parameters {      \
    ++waits;                                     \
    return __real_##name arguments;              \
  }

// A condition variable, and a wait on an atomic, begin with one of these.
COUNT_CALLS(pthread_mutex_lock, (pthread_mutex_t * mutex), (mutex))
COUNT_CALLS(pthread_rwlock_rdlock, (pthread_rwlock_t * lock), (lock))
COUNT_CALLS(pthread_rwlock_wrlock, (pthread_rwlock_t * lock), (lock))
COUNT_CALLS(sem_wait, (sem_t * semaphore), (semaphore))
COUNT_CALLS(nanosleep, (const timespec* time, timespec* left), (time, left))
COUNT_CALLS(sched_yield, (), ())
// The first use of a static variable.
COUNT_CALLS(__cxa_guard_acquire, (std::int64_t* guard), (guard))
// NOLINTEND(bugprone-macro-parentheses, bugprone-reserved-identifier, readability-identifier-naming)

long bandwright::internal::testing::wait_count() { return waits; }
