#include "audio/varying_convolver.h"

#include <algorithm>
#include <utility>

#include "audio/convolution_schedule.h"
#include "core/fail.h"

namespace bandwright::internal {

VaryingConvolver::Plan VaryingConvolver::plan_for(const std::vector<Pairing>& outputs, Index taps,
                                                  Precision precision, const Limits& limits) {
  FirMatrix matrix{.outputs = outputs.size()};
  std::size_t filters = 0;
  for (const Pairing& pairing : outputs) {
    matrix.paths.push_back({.input = pairing.input, .output = matrix.paths.size(), .filter = pairing.filter});
    matrix.inputs = std::max(matrix.inputs, pairing.input + 1);
    filters = std::max(filters, pairing.filter + 1);
  }
  // Partitions are laid out in the order of the paths. Stand-ins with no zero keep all of theirs, and with
  // two taps they take the FFT.
  std::ranges::stable_sort(matrix.paths, {}, &FirPath::filter);
  matrix.filters.assign(filters, Fir(std::max<Index>(taps, 2), 1));
  Plan plan{.schedule = schedule_convolution(matrix, precision, 0, limits),
            .filters = static_cast<Index>(filters)};
  plan.analysis = std::exchange(plan.schedule.setup, {});
  return plan;
}

VaryingConvolver::VaryingConvolver(std::shared_ptr<Device> device, const std::vector<Pairing>& outputs,
                                   Index taps, Precision precision, std::optional<void*> cuda_stream)
    : VaryingConvolver(device, plan_for(outputs, taps, precision, device->limits()), taps, precision,
                       cuda_stream) {}

VaryingConvolver::VaryingConvolver(std::shared_ptr<Device>& device, Plan plan, Index taps,
                                   Precision precision, std::optional<void*> cuda_stream)
    : device_(std::move(device)),
      precision_(precision),
      on_callers_stream_(cuda_stream.has_value()),
      filters_(plan.filters),
      taps_(taps),
      program_(*device_, plan.schedule),
      analysis_(std::move(plan.analysis)),
      scale_(device_->compile(EncodePass{.precision = precision, .format = format_of(precision)})),
      workspace_(program_, {.cuda_stream = cuda_stream}) {
  for (const Step& step : analysis_) analysis_kernels_.push_back(device_->compile(step.pass));
}

Operand VaryingConvolver::operand_of(const CallerLines& lines, Index count) const {
  const bool fits = lines.lines == count && lines.type == precision_ &&
                    (lines.frame_stride == 1 || lines.frames.count <= 1);
  std::optional<Operand> operand = fits ? reach(*device_, lines) : std::nullopt;
  if (!operand) {
    fail(ErrorCode::invalid_argument, "an array must be {} contiguous lines of {} bytes a sample, on {}",
         count, bytes_of(precision_), device_->info().id);
  }
  operand->frame_stride = 1;
  return *operand;
}

void VaryingConvolver::convolve(const CallerLines& input, const CallerLines& taps,
                                const CallerLines& output) {
  const Schedule& schedule = program_.schedule();
  if (taps.frames.count != taps_)
    fail(ErrorCode::invalid_argument, "the filters have {} taps, not {}", taps.frames.count, taps_);
  const Operand from = operand_of(input, schedule.inputs);
  const Operand to = operand_of(output, schedule.outputs);
  const Operand given = operand_of(taps, filters_);

  // Each filter's partitions lie end to end, and carry the 1 / N that the transforms leave out.
  const Step& first = analysis_.front();
  const Array& partitions = schedule.arrays[first.input];
  const Span padded{0, partitions.lines / filters_ * partitions.length};
  Queue& queue = workspace_.queue();
  queue.launch(*scale_, {.input = given,
                         .output = {.memory = {program_.constants()[first.input].get()},
                                    .line_stride = padded.count,
                                    .frames = padded},
                         .frames = padded,
                         .lines = filters_,
                         .gain = 2 / static_cast<double>(first.hop)});
  for (std::size_t i = 0; i < analysis_.size(); ++i) {
    queue.launch(*analysis_kernels_[i],
                 bind_step(schedule, analysis_[i], program_.constants(), {0, analysis_[i].hop}));
  }
  workspace_.run(from, to, {0, output.frames.end()}, Continuity::fresh);
  if (!on_callers_stream_) queue.wait();
}

}  // namespace bandwright::internal
