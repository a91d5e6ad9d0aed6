// Times ImageFilter on the CPU, as a caller meets it: cpu_image_bench THREADS WIDTHxHEIGHTxPLANES:KIND
// [--once]
//
// With --once there is a single run, which is enough to show how much memory it takes.

#include <vector>

#include "core/fail.h"
#include "core/stopwatch.h"
#include "image_job.h"
#include "image_reference.h"
#include "measurement.h"

namespace bandwright::bench {
namespace {

void benchmark(Arguments arguments) {
  const bool is_once = take_last_flag(arguments, "--once");
  if (arguments.size() != 2) {
    internal::fail(ErrorCode::invalid_argument,
                   "usage: cpu_image_bench THREADS WIDTHxHEIGHTxPLANES:KIND [--once]");
  }
  const Device device("cpu", {.threads = static_cast<int>(parse_count(arguments[0]))});
  const ImageJob job = parse_image_job(arguments[1]);
  const ImageFilter filter = filter_for(device, job);
  const std::vector<std::uint8_t> input = noise_image(job);
  std::vector<std::uint8_t> output(job.pixels());

  const auto timed_run = [&] {
    const internal::Stopwatch stopwatch;
    filter.apply(job.view(input.data(), Location::host), job.view(output.data(), Location::host));
    return stopwatch.milliseconds();
  };
  const double milliseconds = is_once ? timed_run() : median_milliseconds(timed_run);
  print({device.name(), "bandwright", milliseconds, relative_error(job, input, output)});
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
