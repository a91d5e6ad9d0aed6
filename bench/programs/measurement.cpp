#include "measurement.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iostream>
#include <vector>

#include "core/fail.h"

namespace bandwright::bench {

void print(const Measurement& measurement) {
  fmt::print("{}\t{}\t{:.4f}\t{:.2e}\n", measurement.device, measurement.variant, measurement.milliseconds,
             measurement.relative_error);
}

double median_milliseconds(const std::function<double()>& timed_run) {
  // The first runs load kernels and raise the clocks. A long run does both by itself, and varies less.
  constexpr double kLongMilliseconds = 250;
  timed_run();
  const bool is_long = timed_run() > kLongMilliseconds;
  for (int run = 0; run < 3 && !is_long; ++run) timed_run();

  std::vector<double> times(is_long ? 5 : 21);
  std::ranges::generate(times, timed_run);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::int64_t parse_count(const std::string& text) {
  std::int64_t count = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr != end || count <= 0)
    internal::fail(ErrorCode::invalid_argument, "'{}' is not a positive whole number", text);
  return count;
}

bool take_last_flag(Arguments& arguments, std::string_view flag) {
  if (arguments.empty() || arguments.back() != flag) return false;
  arguments = arguments.first(arguments.size() - 1);
  return true;
}

int run_benchmark(int argc, const char* const* argv, void (*body)(Arguments)) {
  try {
    body(Arguments(argv + 1, argv + argc));
    return 0;
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return error.code() == ErrorCode::device_unavailable ? 3 : 2;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

}  // namespace bandwright::bench
