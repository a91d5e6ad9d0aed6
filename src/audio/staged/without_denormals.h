#pragma once

#include <cstdint>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace bandwright::internal {

/// While one exists, this thread's arithmetic takes denormal numbers for zero. A sound that fades away ends
/// in them, and many processors then run tens of times slower.
class WithoutDenormals {
 public:
  WithoutDenormals() { set_mode(before_ | kFlush); }
  WithoutDenormals(const WithoutDenormals&) = delete;
  WithoutDenormals& operator=(const WithoutDenormals&) = delete;
  ~WithoutDenormals() { set_mode(before_); }

 private:
#ifdef __SSE__
  static constexpr std::uint64_t kFlush = 0x8040;  // In MXCSR: results, and operands.
  static std::uint64_t mode() { return _mm_getcsr(); }
  static void set_mode(std::uint64_t value) { _mm_setcsr(static_cast<unsigned>(value)); }
#elif defined(__aarch64__)
  static constexpr std::uint64_t kFlush = 1U << 24;  // In FPCR.
  static std::uint64_t mode() {
    std::uint64_t value = 0;
    asm volatile("mrs %0, fpcr" : "=r"(value));
    return value;
  }
  static void set_mode(std::uint64_t value) { asm volatile("msr fpcr, %0" : : "r"(value)); }
#else
  static constexpr std::uint64_t kFlush = 0;
  static std::uint64_t mode() { return 0; }
  static void set_mode(std::uint64_t /*value*/) {}
#endif

  std::uint64_t before_ = mode();
};

}  // namespace bandwright::internal
