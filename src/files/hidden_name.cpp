#include "files/hidden_name.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <random>

namespace bandwright::internal {
namespace {

std::atomic_flag is_locked;
std::list<std::string> names;

/// A lock that a signal's handler may wait for, since none can run on the thread that holds it.
class NamesLock {
 public:
  NamesLock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &blocked_before_);
    while (is_locked.test_and_set()) is_locked.wait(true);
  }
  NamesLock(const NamesLock&) = delete;
  NamesLock& operator=(const NamesLock&) = delete;
  ~NamesLock() {
    is_locked.clear();
    is_locked.notify_one();
    pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
  }

 private:
  sigset_t blocked_before_{};
};

}  // namespace

HiddenName::HiddenName(const std::filesystem::path& folder, const std::function<void(const char*)>& create) {
  // It leaves out the output's own name, which may already be as long as a name can be.
  std::random_device random;
  std::list<std::string> own = {folder / fmt::format(".bandwright-{:08x}{:08x}", random(), random())};
  name_ = own.begin();
  const NamesLock lock;
  create(get());
  names.splice(names.end(), own);
}

HiddenName::~HiddenName() {
  const NamesLock lock;
  unlink(get());
  names.erase(name_);
}

void remove_hidden_names() noexcept {
  while (is_locked.test_and_set()) sched_yield();
  for (const std::string& name : names) unlink(name.c_str());
}

}  // namespace bandwright::internal
