#pragma once

#include <unistd.h>

#include <string>
#include <utility>

namespace bandwright::internal {

/// Owns a file descriptor. A negative one is none, so the result of `open` can be wrapped unchecked.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// A name for the same file, also if it has no other.
  [[nodiscard]] std::string path() const {
    return std::string("/proc/self/fd/").append(std::to_string(number_));
  }

  /// Returns false, with `errno` set, on failure: a network file system may report a full disk only here.
  bool close() noexcept { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_ = -1;
};

}  // namespace bandwright::internal
