#include "files/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "core/fail.h"
#include "core/host_memory.h"
#include "files/file_name.h"

namespace bandwright::internal {
namespace {

constexpr Index kStep = 1 << 16;

std::span<std::byte> bytes_in(std::string& text) { return std::as_writable_bytes(std::span(text)); }

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : name_(input_name(path)),
      file_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                        : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (!file_ || fstat(file_.get(), &status) != 0) fail_to_read(errno);
  if (S_ISDIR(status.st_mode)) fail(ErrorCode::input_output, "{}: is a folder; name a file in it", name_);
  if (S_ISREG(status.st_mode)) {
    // Standard input may be a file of which an earlier program has read a part.
    start_ = lseek(file_.get(), 0, SEEK_CUR);
    size_ = std::max<Index>(status.st_size - start_, 0);
    return;
  }
  if (isatty(file_.get()) != 0) {
    fail(ErrorCode::input_output, "{}: is a terminal; pipe the data in, or name a file", name_);
  }
  interruption_ = Descriptor(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (!interruption_) fail_to_read(errno);
}

Index InputFile::read(std::span<std::byte> bytes) {
  const std::size_t ready = std::min(bytes.size(), peeked_.size());
  std::ranges::copy(bytes_in(peeked_).first(ready), bytes.begin());
  peeked_.erase(0, ready);
  position_ += static_cast<Index>(ready);
  const Index fetched = fetch(bytes.subspan(ready));
  position_ += fetched;
  return static_cast<Index>(ready) + fetched;
}

std::string InputFile::read(Index count) {
  // The count may be only a limit, or a damaged header's claim.
  std::string bytes;
  for (Index done = 0; done < count;) {
    bytes.resize(std::min(count, 2 * done + kStep));
    done += read(bytes_in(bytes).subspan(done));
    if (done == std::ssize(bytes)) continue;
    bytes.resize(done);
    break;
  }
  return bytes;
}

std::string_view InputFile::peek(Index count) {
  if (count > std::ssize(peeked_)) {
    std::string more(count - std::ssize(peeked_), '\0');
    peeked_.append(more.data(), fetch(bytes_in(more)));
  }
  return std::string_view(peeked_).substr(0, count);
}

void InputFile::skip(Index count) {
  if (size_) {
    peeked_.clear();
    position_ += std::max<Index>(std::min(count, *size_ - position_), 0);
    return;
  }
  while (count > 0) {
    const Index step = std::min(count, kStep);
    if (std::ssize(read(step)) < step) return;
    count -= step;
  }
}

void InputFile::forget_start() {
  start_ += position_;
  if (size_) *size_ -= position_;
  position_ = 0;
}

void InputFile::spool() {
  if (size_) return;
  Descriptor copy(memfd_create("spool", MFD_CLOEXEC));
  if (!copy) fail_to_read(errno);
  std::string piece(kStep, '\0');
  Index size = 0;
  while (const Index count = read(bytes_in(piece))) {
    size += count;
    // What is decoded from the bytes needs at least as much again.
    if (size > machine_memory() / 2 || write(copy.get(), piece.data(), count) != count) {
      fail(ErrorCode::out_of_memory, "{}: is too long to hold in memory; save it to a file", name_);
    }
  }
  file_ = std::move(copy);
  size_ = size;
  position_ = 0;
  start_ = 0;
}

Index InputFile::read_at(Index offset, std::span<std::byte> bytes) const {
  Index done = 0;
  while (done < std::ssize(bytes)) {
    const auto count = pread(file_.get(), bytes.data() + done, bytes.size() - done, start_ + offset + done);
    if (count == 0) break;
    if (count > 0) {
      done += count;
    } else if (errno != EINTR) {
      fail_to_read(errno);
    }
  }
  if (done < std::ssize(bytes) && offset + done < size_) require_whole();
  return done;
}

void InputFile::require_whole() const {
  struct stat status{};
  if (fstat(file_.get(), &status) != 0) fail_to_read(errno);
  if (status.st_size - start_ >= size_) return;
  fail(ErrorCode::input_output, "{}: it shrank while it was being read; run the command again", name_);
}

std::string InputFile::read_at(Index offset, Index count) const {
  std::string bytes(std::clamp<Index>(size_.value_or(0) - offset, 0, count), '\0');
  bytes.resize(read_at(offset, bytes_in(bytes)));
  return bytes;
}

void InputFile::seek(Index position) {
  peeked_.clear();
  position_ = position;
}

void InputFile::interrupt() const noexcept {
  if (interruption_) eventfd_write(interruption_.get(), 1);
}

Index InputFile::fetch(std::span<std::byte> bytes) {
  if (size_) return read_at(position_ + std::ssize(peeked_), bytes);
  Index done = 0;
  while (done < std::ssize(bytes)) {
    wait_for_bytes();
    const auto count = ::read(file_.get(), bytes.data() + done, bytes.size() - done);
    if (count == 0) break;
    if (count > 0) {
      done += count;
    } else if (errno != EINTR && errno != EAGAIN) {
      fail_to_read(errno);
    }
  }
  return done;
}

void InputFile::wait_for_bytes() const {
  std::array<pollfd, 2> watched = {{{file_.get(), POLLIN, 0}, {interruption_.get(), POLLIN, 0}}};
  while (poll(watched.data(), watched.size(), -1) < 0) {
    if (errno != EINTR) fail_to_read(errno);
  }
  if (watched[1].revents != 0) fail(ErrorCode::input_output, "{}: reading was interrupted", name_);
}

void InputFile::fail_to_read(int error) const {
  fail(ErrorCode::input_output, "{}: cannot be read: {}", name_, std::generic_category().message(error));
}

}  // namespace bandwright::internal
