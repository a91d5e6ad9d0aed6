#include "timed_transform.h"

#include <utility>

#include "core/fail.h"
#include "core/sample_format.h"
#include "core/stopwatch.h"
#include "memory_check.h"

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
  require_memory(subject, arrays, device);
  FftSchedule schedule;
  try {
    schedule = schedule_fft(problem, device.limits());
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", subject, error.what());
  }
  const double on_device = arrays + static_cast<double>(schedule.scratch_bytes);
  require_memory(subject, on_device, device);
  require_host_memory(subject, other_host_bytes + (device.limits().shares_host_memory ? on_device : arrays));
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

TimedTransform::TimedTransform(internal::Device& device, const FftProblem& problem, FftSchedule schedule)
    : input_(device, problem.input.storage, input_bytes(problem)),
      output_(problem.in_place ? input_ : Array(device, problem.output.storage, output_bytes(problem))),
      scratch_(device.allocate(schedule.scratch_bytes)) {
  const Stopwatch compiling;
  program_ = std::make_unique<FftProgram>(device, std::move(schedule));
  queue_ = device.make_queue({});
  compile_ms_ = compiling.milliseconds();
}

StageTimes TimedTransform::run() {
  queue_->record(0);
  for (const TransferBuffer& part : input_.parts) part.upload(*queue_, input_.part_bytes);
  queue_->record(1);
  program_->run(*queue_, input_.memory(), output_.memory(), {scratch_.get()});
  queue_->record(2);
  for (const TransferBuffer& part : output_.parts) part.download(*queue_, output_.part_bytes);
  queue_->record(3);
  queue_->wait();
  return {.compile = compile_ms_,
          .upload = queue_->milliseconds(0, 1),
          .compute = queue_->milliseconds(1, 2),
          .download = queue_->milliseconds(2, 3)};
}

}  // namespace bandwright::cli
