#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>

namespace bandwright::internal {

/// The way out of libpng and libjpeg, whose error handlers must not return.
class JumpGuard {
 public:
  /// False if the library gave up. The jump skips the rest of `calls`, which must therefore make no object
  /// that has a destructor.
  template <class Calls>
  [[nodiscard]] bool run(const Calls& calls) {
    if (setjmp(target_) != 0) return false;
    calls();
    return true;
  }

  /// For the error handler.
  [[noreturn]] void give_up(const char* message) {
    std::snprintf(message_.data(), message_.size(), "%s", message);
    std::longjmp(target_, 1);
  }

  [[nodiscard]] const char* message() const { return message_.data(); }

 private:
  std::jmp_buf target_{};
  std::array<char, 256> message_{};
};

}  // namespace bandwright::internal
