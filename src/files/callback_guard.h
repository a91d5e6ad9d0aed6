#pragma once

#include <exception>

namespace bandwright::internal {

/// Carries an exception around a C library, which it must not unwind through.
class CallbackGuard {
 public:
  /// Returns what `body` does, or `failure` if this or an earlier one threw.
  template <class Result, class Body>
  Result run(Result failure, const Body& body) noexcept {
    if (exception_) return failure;
    try {
      return body();
    } catch (...) {
      exception_ = std::current_exception();
      return failure;
    }
  }

  /// Call it once the library has returned.
  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  std::exception_ptr exception_;
};

}  // namespace bandwright::internal
