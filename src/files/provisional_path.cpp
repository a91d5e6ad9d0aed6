#include "files/provisional_path.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <random>

namespace bandwright::internal {
namespace {

std::atomic_flag is_locked;
std::list<std::string> paths;  // The newest first, so a folder follows what is in it.

/// A lock that a signal's handler may wait for, since none can run on the thread that holds it.
class PathsLock {
 public:
  PathsLock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &blocked_before_);
    while (is_locked.test_and_set()) is_locked.wait(true);
  }
  PathsLock(const PathsLock&) = delete;
  PathsLock& operator=(const PathsLock&) = delete;
  ~PathsLock() {
    is_locked.clear();
    is_locked.notify_one();
    pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
  }

 private:
  sigset_t blocked_before_{};
};

/// A folder that has something in it stays.
void remove_path(const std::string& path) {
  if (unlink(path.c_str()) != 0) rmdir(path.c_str());
}

}  // namespace

ProvisionalPath::ProvisionalPath(const std::filesystem::path& path,
                                 const std::function<void(const char*)>& create) {
  std::list<std::string> own = {path};
  path_ = own.begin();
  const PathsLock lock;
  create(get());
  paths.splice(paths.begin(), own);
}

ProvisionalPath::~ProvisionalPath() {
  const PathsLock lock;
  remove_path(*path_);
  paths.erase(path_);
}

void ProvisionalPath::keep() {
  const PathsLock lock;
  path_->clear();
}

std::filesystem::path hidden_name_in(const std::filesystem::path& folder) {
  // It leaves out the output's own name, which may already be as long as a name can be.
  std::random_device random;
  return folder / fmt::format(".bandwright-{:08x}{:08x}", random(), random());
}

void remove_provisional_paths() noexcept {
  while (is_locked.test_and_set()) sched_yield();
  for (const std::string& path : paths) remove_path(path);
}

}  // namespace bandwright::internal
