// What the benchmark programs share, and how they report to bench/gpu.py. nvcc reads this, so no fmt.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace bandwright::bench {

struct Measurement {
  std::string device;  ///< The hardware's own name.
  std::string variant;
  double milliseconds = 0;
  double relative_error = 0;
};

/// One line on stdout, with tabs between the fields.
void print(const Measurement& measurement);

/// The median of what `timed_run` returns, after a warm-up.
double median_milliseconds(const std::function<double()>& timed_run);

/// A positive whole number from the command line.
std::int64_t parse_count(const std::string& text);

using Arguments = std::span<const char* const>;

/// Whether the last argument is `flag`, which is then dropped.
bool take_last_flag(Arguments& arguments, std::string_view flag);

/// Calls `body` with the arguments after the program's name, and returns the exit status: 3 after an Error
/// whose code is `device_unavailable`, and 2 after any other exception.
int run_benchmark(int argc, const char* const* argv, void (*body)(Arguments));

}  // namespace bandwright::bench
