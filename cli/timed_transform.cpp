#include "timed_transform.h"

#include <utility>

#include "concerning.h"
#include "core/sample_format.h"
#include "core/stopwatch.h"
#include "run/device_memory.h"
#include "run/stage_times.h"

namespace bandwright::cli {
namespace {

using namespace internal;

std::size_t array_bytes(const FftShape& shape, const ArrayLayout& layout, bool is_spectrum) {
  std::size_t bytes = bytes_of(shape.precision) * (layout.storage == Storage::real ? 1 : 2);
  for (const Index length : is_spectrum ? spectrum_lengths(shape) : shape.lengths) bytes *= length;
  return bytes;
}

std::size_t input_bytes(const FftProblem& problem) {
  return array_bytes(problem.shape, problem.input, problem.inverse);
}

std::size_t output_bytes(const FftProblem& problem) {
  return array_bytes(problem.shape, problem.output, !problem.inverse);
}

}  // namespace

FftSchedule schedule_within_memory(std::string_view subject, const FftProblem& problem,
                                   const internal::Device& device, double other_host_bytes) {
  const auto arrays =
      static_cast<double>(input_bytes(problem) + (problem.in_place ? 0 : output_bytes(problem)));
  require_job_memory(subject, device, {.arrays = arrays});
  FftSchedule schedule = concerning(subject, [&] { return schedule_fft(problem, device.limits()); });
  require_job_memory(subject, device,
                     {.arrays = arrays,
                      .scratch = static_cast<double>(schedule.scratch_bytes + schedule.table_bytes),
                      .host_only = other_host_bytes + static_cast<double>(schedule.setup_bytes)});
  return schedule;
}

TimedTransform::Array::Array(internal::Device& device, Storage storage, std::size_t bytes) {
  const std::size_t count = storage == Storage::split ? 2 : 1;
  part_bytes = bytes / count;
  while (parts.size() < count) parts.emplace_back(device, part_bytes);
}

Parts TimedTransform::Array::memory() const {
  return {parts.front().memory(), parts.size() > 1 ? parts.back().memory() : Memory{}};
}

TimedTransform::TimedTransform(internal::Device& device, const FftProblem& problem, std::size_t scratch_bytes)
    : input_(device, problem.input.storage, input_bytes(problem)),
      output_(problem.in_place ? input_ : Array(device, problem.output.storage, output_bytes(problem))),
      scratch_(device.allocate(scratch_bytes)) {}

TimedTransform::TimedTransform(internal::Device& device, const FftProblem& problem,
                               std::shared_ptr<const FftProgram> program, const QueueOptions& queue)
    : TimedTransform(device, problem, program->scratch_bytes()) {
  program_ = std::move(program);
  queue_ = device.make_queue(queue);
}

TimedTransform::TimedTransform(internal::Device& device, const FftProblem& problem, FftSchedule schedule)
    : TimedTransform(device, problem, schedule.scratch_bytes) {
  const Stopwatch compiling;
  program_ = std::make_shared<const FftProgram>(device, std::move(schedule));
  queue_ = device.make_queue({});
  compile_ms_ = compiling.milliseconds();
}

StageTimes TimedTransform::run() {
  const auto upload = [&] {
    for (const TransferBuffer& part : input_.parts) part.upload(*queue_, input_.part_bytes);
  };
  const auto compute = [&] { program_->run(*queue_, input_.memory(), output_.memory(), {scratch_.get()}); };
  const auto download = [&] {
    for (const TransferBuffer& part : output_.parts) part.download(*queue_, output_.part_bytes);
  };
  StageTimes times = time_stages(*queue_, {upload, compute, download});
  times.compile = compile_ms_;
  return times;
}

}  // namespace bandwright::cli
