// Times what bounds any job on one core, its arithmetic and its memory: cpu_rates_bench
//
// Each line gives the time for 10^9 operations, or for 10^9 bytes read or written.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu_rates.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#include "bandwright/device.h"
#include "core/fail.h"
#include "core/stopwatch.h"
#include "measurement.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::bench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Counts by multiply-adds. The compiler cannot drop the product, since it does not know that `one` is 1.
Measurement multiply_and_add(float one) {
  constexpr int kChains = 12;  // Enough to hide the latency, and few enough for 16 registers.
  constexpr int kSteps = 1 << 22;
  const hn::ScalableTag<float> tag;
  const auto ones = hn::Set(tag, one);
  hn::Vec<decltype(tag)> counts[kChains];
  for (int chain = 0; chain < kChains; ++chain) counts[chain] = hn::Set(tag, static_cast<float>(chain));

  const internal::Stopwatch stopwatch;
  for (int step = 0; step < kSteps; ++step) {
#pragma GCC unroll 12
    for (auto& count : counts) count = hn::MulAdd(count, ones, ones);
  }
  const double milliseconds = stopwatch.milliseconds();

  double error = 0;
  for (int chain = 0; chain < kChains; ++chain)
    error += std::abs(hn::GetLane(counts[chain]) / static_cast<float>(chain + kSteps) - 1);
  const double operations = 2.0 * kChains * kSteps * static_cast<double>(hn::Lanes(tag));
  return {.milliseconds = milliseconds * 1e9 / operations, .relative_error = error};
}

}  // namespace
}  // namespace bandwright::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::bench {
namespace {

HWY_EXPORT(multiply_and_add);

Measurement arithmetic(const Device& device) {
  const volatile float one = 1;
  Measurement last;
  const double milliseconds = median_milliseconds([&] {
    last = HWY_DYNAMIC_DISPATCH(multiply_and_add)(one);
    return last.milliseconds;
  });
  return {device.name(), "multiply-adds", milliseconds, last.relative_error};
}

Measurement memory(const Device& device) {
  constexpr std::size_t kBytes = std::size_t{1} << 29;  // Beyond any cache.
  std::vector<std::uint32_t> from(kBytes / sizeof(std::uint32_t));
  std::vector<std::uint32_t> to(from.size());
  std::iota(from.begin(), from.end(), 1);
  const double milliseconds = median_milliseconds([&] {
    const internal::Stopwatch stopwatch;
    std::memcpy(to.data(), from.data(), kBytes);
    return stopwatch.milliseconds();
  });
  return {device.name(), "a copy", milliseconds * 1e9 / (2.0 * kBytes), to == from ? 0.0 : 1.0};
}

void benchmark(Arguments arguments) {
  if (!arguments.empty()) internal::fail(ErrorCode::invalid_argument, "usage: cpu_rates_bench");
  const Device device("cpu");
  print(arithmetic(device));
  print(memory(device));
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
#endif
