// Preloaded, it makes the system fail as these variables say:
//     PRETEND_DISK=N        The disk is full after N bytes,
//     PRETEND_SIGNAL=S      or instead the process then gets that signal.
//     PRETEND_OLD_DISK=1    The file system has no unnamed files, and ignores case, like FAT.
//     PRETEND_SHRINK=FILE   That file loses its last two thirds
//     PRETEND_READ=N        once N bytes have been read.
//     PRETEND_ALLOCATION=N  The N-th allocation of 16 KiB or more fails, and leaves a file named "refused".
//     PRETEND_THREADS=N     No more than N threads start.
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <new>
#include <span>
#include <string>
#include <tuple>

#include "pretending.h"

namespace {

bool is_file(int descriptor) {
  struct stat status{};
  return descriptor > STDERR_FILENO && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

bool refuses(std::size_t bytes) {
  static std::atomic<std::size_t> allocations = 0;
  if (bytes < 16384 || ++allocations != limit_in("PRETEND_ALLOCATION")) return false;
  close(creat("refused", S_IRUSR | S_IWUSR));
  return true;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,misc-new-delete-overloads,cert-dcl50-cpp)
ssize_t write(int descriptor, const void* bytes, std::size_t count) {
  static std::atomic<std::size_t> written = 0;
  if (!is_file(descriptor) || written.fetch_add(count) + count <= limit_in("PRETEND_DISK"))
    return real<decltype(write)>("write")(descriptor, bytes, count);
  if (text_in("PRETEND_SIGNAL") != nullptr) {
    kill(getpid(), static_cast<int>(limit_in("PRETEND_SIGNAL")));
    sleep(30);  // NOLINT(concurrency-mt-unsafe)
  }
  errno = ENOSPC;
  return -1;
}

int open(const char* path, int flags, ...) {
  const bool is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
  if (is_unnamed && text_in("PRETEND_OLD_DISK") != nullptr) {
    errno = EOPNOTSUPP;
    return -1;
  }
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = is_unnamed || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return openat(AT_FDCWD, path, flags, mode);
}

int access(const char* path, int mode) noexcept {
  std::string folded = path;
  if (text_in("PRETEND_OLD_DISK") != nullptr) {
    for (char& letter : std::span(folded).subspan(folded.rfind('/') + 1))
      letter = static_cast<char>(std::tolower(letter));
  }
  return real<decltype(access)>("access")(folded.c_str(), mode);
}

ssize_t pread(int descriptor, void* bytes, std::size_t count, off_t offset) {
  static std::atomic<std::size_t> read = 0;
  static std::atomic_flag has_shrunk;
  struct stat status{};
  if (read.fetch_add(count) + count > limit_in("PRETEND_READ") && !has_shrunk.test_and_set() &&
      stat(text_in("PRETEND_SHRINK"), &status) == 0)
    std::ignore = truncate(text_in("PRETEND_SHRINK"), status.st_size / 3);
  return real<decltype(pread)>("pread")(descriptor, bytes, count, offset);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*work)(void*),
                   void* argument) noexcept {
  static std::atomic<std::size_t> threads = 0;
  if (++threads > limit_in("PRETEND_THREADS")) return EAGAIN;
  return real<decltype(pthread_create)>("pthread_create")(thread, attributes, work, argument);
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return refuses(bytes) ? nullptr : real<decltype(aligned_alloc)>("aligned_alloc")(alignment, bytes);
}

void* operator new(std::size_t bytes) {
  static const auto allocate = real<void*(std::size_t)>("_Znwm");
  if (refuses(bytes)) throw std::bad_alloc();
  return allocate(bytes);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,misc-new-delete-overloads,cert-dcl50-cpp)
