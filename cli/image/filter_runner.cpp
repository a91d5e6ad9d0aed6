#include "filter_runner.h"

#include "concerning.h"

namespace bandwright::cli {
namespace {

using namespace internal;

ImageProblem problem_of(const ChunkFilter& filter, const ImageInfo& input, Index planes, bool has_missing) {
  const Index row = input.width * input.channels;
  const Index plane = input.height * row;
  const Index colours = input.colour_channels();
  std::vector<Index> lengths = {planes, colours, input.height, input.width};
  std::vector<Index> strides = {plane, 1, row, input.channels};
  if (const std::optional<Volumes>& volumes = filter.volumes) {
    lengths = {
        planes / volumes->block(), volumes->interleaved, colours, volumes->depth, input.height, input.width};
    strides = {volumes->block() * plane, plane, 1, volumes->interleaved * plane, row, input.channels};
  }
  ImageOptions options = filter.options;
  // Being ready to fill holes takes three more copies of a plane, and a search for them.
  if (!has_missing) options.missing.reset();
  return {.operation = *filter.operation,
          .options = options,
          .lengths = lengths,
          .input = {input.type, strides},
          .output = {filter.output_type, strides},
          .in_place = filter.in_place,
          .metered = true,
          .is_volume = filter.volumes.has_value()};
}

FilterKey key_of(const SharedOperation& operation, const ImageProblem& problem) {
  return {.operation = operation,
          .lengths = problem.lengths,
          .input = problem.input,
          .output = problem.output,
          .edge = problem.edge(),
          .tone = problem.tone(),
          .maximum = problem.maximum(),
          .missing = problem.options.missing,
          .plane_spacing = problem.options.plane_spacing};
}

}  // namespace

Memory FilterRunner::DeviceBuffer::reserve(internal::Device& device, std::size_t wanted) {
  if (!allocation || wanted > bytes) {
    allocation.reset();
    allocation = device.allocate(wanted);
    bytes = wanted;
  }
  return {allocation.get()};
}

FilterPlan& FilterRunner::plan_for(Index planes, bool has_missing) {
  std::shared_ptr<FilterPlan>& plan = plans_[{planes, has_missing}];
  if (plan) return *plan;
  const ImageProblem problem = problem_of(filter_, task_.input.info(), planes, has_missing);
  plan = task_.plans.filters.plan_for(key_of(filter_.operation, problem), [&] {
    return concerning(task_.input.name(), [&] { return schedule_image(problem, task_.device.limits()); });
  });
  return *plan;
}

Memory FilterRunner::memory_for(std::span<std::byte> planes, DeviceBuffer& buffer) {
  internal::Device& device = task_.device;
  return device.limits().shares_host_memory ? device.wrap(planes.data())
                                            : buffer.reserve(device, planes.size());
}

void FilterRunner::run_stages(const Stages& stages) {
  if (!queue_) queue_ = task_.device.make_queue(task_.queue);
  try {
    add_device_times(task_.measures.times_ms, time_stages(*queue_, stages));
  } catch (...) {
    queue_.reset();  // That waits for the work in hand, which uses the caller's memory.
    throw;
  }
}

void FilterRunner::release() {
  queue_.reset();
  input_ = output_ = scratch_ = {};
}

LevelRange FilterRunner::measure(const Chunk& chunk) {
  internal::Device& device = task_.device;
  const auto program = plan_for(chunk.planes, chunk.has_missing).program(device, task_.measures);
  const Memory scratch = scratch_.reserve(device, program->scratch_bytes());
  const Memory from = memory_for(chunk.input, input_);
  LevelRange range;
  const auto upload = [&] {
    if (!device.limits().shares_host_memory) queue_->upload(chunk.input, from);
  };
  run_stages({upload, [&] { range = program->measure(*queue_, from, scratch, chunk.progress); }, [] {}});
  return range;
}

std::vector<Meter> FilterRunner::run(const Chunk& chunk, const LevelRange* range) {
  internal::Device& device = task_.device;
  const bool shared = device.limits().shares_host_memory;
  const auto program = plan_for(chunk.planes, chunk.has_missing).program(device, task_.measures);
  const Memory scratch = scratch_.reserve(device, program->scratch_bytes());
  const Memory from = memory_for(chunk.input, input_);
  const Memory to = filter_.in_place ? from : memory_for(chunk.output, output_);
  std::vector<Meter> meters(chunk.planes * task_.input.info().colour_channels());
  const std::span<std::byte> meter_bytes = std::as_writable_bytes(std::span(meters));
  const Memory device_meters = meters_.reserve(device, meter_bytes.size());

  const auto upload = [&] {
    if (!shared) queue_->upload(chunk.input, from);
    queue_->upload(meter_bytes, device_meters);
  };
  const auto compute = [&] {
    program->run(*queue_, from, to, scratch,
                 {.meters = device_meters, .range = range, .progress = chunk.progress});
  };
  const auto download = [&] {
    if (!shared) queue_->download(to, filter_.in_place ? chunk.input : chunk.output);
    queue_->download(device_meters, meter_bytes);
  };
  run_stages({upload, compute, download});
  return meters;
}

}  // namespace bandwright::cli
