// Times our convolution, with the data on the device:
// convolution_bench DEVICE FRAMES FILTERS TAPS [THREADS] [--double]

#include <limits>
#include <vector>

#include "audio/convolution_schedule.h"
#include "convolution_job.h"
#include "core/fail.h"
#include "measurement.h"
#include "run/program.h"
#include "run/registry.h"
#include "run/workspace.h"

namespace bandwright::bench {
namespace {

using namespace internal;

template <class T>
Measurement measure(Device& device, const ConvolutionJob& job, Precision precision) {
  const std::vector<T> signal(job.input().begin(), job.input().end());
  const std::span<const std::byte> signal_bytes = std::as_bytes(std::span(signal));
  const Span all{0, job.frames()};
  // NaN stays wherever the device fails to write.
  std::vector<T> result(ConvolutionJob::output_of(job.filters(), 0) * all.count,
                        std::numeric_limits<T>::quiet_NaN());
  const std::span<std::byte> result_bytes = std::as_writable_bytes(std::span(result));
  const Allocation input_memory = device.allocate(signal_bytes.size());
  const Allocation output_memory = device.allocate(result_bytes.size());
  const Operand input{.memory = {input_memory.get()}, .line_stride = all.count, .frames = all};
  const Operand output{.memory = {output_memory.get()}, .line_stride = all.count, .frames = all};

  const Schedule schedule = schedule_convolution(job.matrix(), precision, 0, device.limits());
  Program program(device, schedule);
  Workspace workspace(program, {});
  Queue& queue = workspace.queue();
  queue.upload(signal_bytes, input.memory);
  queue.upload(result_bytes, output.memory);

  const double milliseconds = median_milliseconds([&] {
    queue.record(0);
    workspace.run(input, output, all, Continuity::fresh);
    queue.record(1);
    queue.wait();
    return queue.milliseconds(0, 1);
  });

  queue.download(output.memory, result_bytes);
  queue.wait();
  const double error = job.relative_error([&](int filter, int channel, Index frame) {
    return result[ConvolutionJob::output_of(filter, channel) * all.count + frame];
  });
  return {device.info().name, "bandwright on " + device.info().id, milliseconds, error};
}

void benchmark(Arguments arguments) {
  const bool is_double = take_last_flag(arguments, "--double");
  if (arguments.size() != 4 && arguments.size() != 5)
    fail(ErrorCode::invalid_argument,
         "usage: convolution_bench DEVICE FRAMES FILTERS TAPS [THREADS] [--double]");
  const int threads = arguments.size() == 5 ? static_cast<int>(parse_count(arguments[4])) : 0;
  const ChosenDevice chosen = open_device(arguments[0], {.threads = threads});
  const ConvolutionJob job(arguments.subspan(1));
  print(is_double ? measure<double>(*chosen.device, job, Precision::float64)
                  : measure<float>(*chosen.device, job, Precision::float32));
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
