#include "files/output_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

#include "core/fail.h"
#include "files/file_name.h"

namespace bandwright::internal {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;  // Before the umask.
constexpr int kMostLinks = 40;         // As in Linux.

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

/// Through /proc, which is the only way for a process without privileges.
bool link_unnamed(const Descriptor& file, const fs::path& path) {
  return linkat(AT_FDCWD, file.path().c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

std::string describe(int error) {
  switch (error) {
    case ENOSPC: return "no space is left on the disk; free some, or write elsewhere";
    case EDQUOT: return "the disk quota is used up; free some space, or write elsewhere";
    case EFBIG: return "the file is too large for the file system or for `ulimit -f`; write elsewhere";
    case EPIPE: return "the program reading the pipe closed it before the end";
    case ENOENT: return "its folder does not exist; create that first";
    case EACCES: return "permission is denied for it or its folder; write elsewhere";
    case EISDIR: return "it is a folder; name a file in it";
    default: return std::generic_category().message(error);
  }
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, Staging staging) : name_(output_name(path)) {
  struct stat status{};
  std::error_code missing;
  // Replacing the file behind /dev/stdout would lose what `>>` is adding to.
  if (path == "-" || (fs::is_symlink(path, missing) && is_standard_output(path))) {
    file_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  } else if (const bool exists = stat(path.c_str(), &status) == 0; exists && !S_ISREG(status.st_mode)) {
    file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  } else {
    // A rename would replace even a file that its owner has protected.
    if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail_to_write(errno);
    if (!path.has_filename()) fail_to_write(EISDIR);
    destination_ = follow_links(path);
    open_staged(staging);
  }
  if (!file_) fail_to_write(errno);
}

void OutputFile::open_staged(Staging staging) {
  if (staging == Staging::unnamed) {
    file_ = Descriptor(open(folder_of(destination_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode));
    if (file_ && access(file_.path().c_str(), F_OK) == 0) return;
  }
  hidden_.emplace(hidden_name_in(folder_of(destination_)), [&](const char* name) {
    file_ = Descriptor(open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode));
    if (!file_) fail_to_write(errno);
  });
  // Others can open a hidden name, so the successor of a private file must be private from the start.
  keep_permissions();
}

void OutputFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const auto count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count >= 0) {
      bytes = bytes.subspan(count);
    } else if (errno == EAGAIN) {
      // Another program may have left a shared pipe in non-blocking mode.
      pollfd watched{file_.get(), POLLOUT, 0};
      poll(&watched, 1, -1);
    } else if (errno != EINTR) {
      fail_to_write(errno);
    }
  }
}

void OutputFile::seek(Index offset) {
  if (lseek(file_.get(), offset, SEEK_SET) < 0) fail_to_write(errno);
}

void OutputFile::commit() {
  if (!destination_.empty() && !hidden_) {
    keep_permissions();
    if (link_unnamed(file_, destination_)) return;
    if (errno != EEXIST) fail_to_write(errno);
    // A link cannot replace a file, but a rename can.
    hidden_.emplace(hidden_name_in(folder_of(destination_)), [&](const char* name) {
      if (!link_unnamed(file_, name)) fail_to_write(errno);
    });
  }
  if (!file_.close()) fail_to_write(errno);
  if (hidden_ && std::rename(hidden_->get(), destination_.c_str()) != 0) fail_to_write(errno);
  hidden_.reset();
}

void OutputFile::keep_permissions() const {
  struct stat older{};
  if (stat(destination_.c_str(), &older) != 0) return;
  // Only root may give a file away, and some file systems have no modes: neither is worth losing the output.
  if (fchown(file_.get(), older.st_uid, older.st_gid) != 0) {
    std::ignore = fchown(file_.get(), static_cast<uid_t>(-1), older.st_gid);
  }
  fchmod(file_.get(), older.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

void OutputFile::fail_to_write(int error) const {
  fail(ErrorCode::input_output, "{}: cannot be written: {}", name_, describe(error));
}

fs::path follow_links(fs::path path) {
  for (int links = 0; links < kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

bool is_standard_output(const fs::path& path) {
  if (path == "-") return true;
  struct stat named{};
  struct stat standard{};
  return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
         named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

}  // namespace bandwright::internal
