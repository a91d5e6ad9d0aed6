#include "filter_runner.h"

#include "concerning.h"

namespace bandwright::cli {
namespace {

using namespace internal;

FilterKey key_of(const internal::Device& device, const SharedOperation& operation,
                 const ImageProblem& problem) {
  return {.device = &device,
          .operation = operation,
          .lengths = problem.lengths,
          .input = problem.input,
          .output = problem.output,
          .edge = problem.edge(),
          .tone = problem.tone(),
          .maximum = problem.maximum(),
          .missing = problem.options.missing,
          .z_spacing = problem.options.z_spacing};
}

}  // namespace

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

Memory FilterRunner::DeviceBuffer::reserve(internal::Device& device, std::size_t wanted) {
  if (!allocation || wanted > bytes) {
    allocation.reset();
    allocation = device.borrow(MemoryKind::device, wanted);
    bytes = wanted;
  }
  return {allocation.get()};
}

FilterPlan& FilterRunner::plan_for(Index planes, bool has_missing) {
  std::shared_ptr<FilterPlan>& plan = plans_[{planes, has_missing}];
  if (plan) return *plan;
  const ImageProblem problem = problem_of(filter_, task_.input.info(), planes, has_missing);
  plan = task_.plans.filters.plan_for(key_of(device_, filter_.operation, problem), [&] {
    return concerning(task_.input.name(), [&] { return schedule_image(problem, device_.limits()); });
  });
  return *plan;
}

Memory FilterRunner::memory_for(std::span<std::byte> planes, DeviceBuffer& buffer) {
  return device_.limits().shares_host_memory ? device_.wrap(planes.data())
                                             : buffer.reserve(device_, planes.size());
}

CopyRoute FilterRunner::route_for(const Chunk& chunk) const {
  return {device_, *queue_,
          chunk.is_pinned || task_.queue.single_threaded ? 1 : device_.limits().host_threads};
}

void FilterRunner::upload(const Chunk& chunk, Memory to) {
  if (!device_.limits().shares_host_memory)
    upload_array(route_for(chunk), {std::ssize(chunk.input)}, chunk.input.data(), to);
}

void FilterRunner::run_stages(Chunk& chunk, const Stages& stages) {
  if (!queue_) queue_ = device_.make_queue(task_.queue);
  add_device_times(chunk.measures.times_ms, time_stages(*queue_, stages));
}

void FilterRunner::release() {
  queue_.reset();
  input_ = output_ = scratch_ = {};
}

void FilterRunner::measure(Chunk& chunk) {
  const auto program = plan_for(chunk.planes, chunk.has_missing).program(device_, chunk.measures);
  const Memory scratch = scratch_.reserve(device_, program->scratch_bytes());
  const Memory from = memory_for(chunk.input, input_);
  const auto compute = [&] { chunk.range = program->measure(*queue_, from, scratch, chunk.progress); };
  run_stages(chunk, {[&] { upload(chunk, from); }, compute, [] {}});
}

void FilterRunner::run(Chunk& chunk, const LevelRange* range) {
  const auto program = plan_for(chunk.planes, chunk.has_missing).program(device_, chunk.measures);
  const Memory scratch = scratch_.reserve(device_, program->scratch_bytes());
  const Memory from = memory_for(chunk.input, input_);
  const Memory to = filter_.in_place ? from : memory_for(chunk.output, output_);
  chunk.meters.assign(chunk.planes * task_.input.info().colour_channels(), {});
  const std::span<std::byte> meter_bytes = std::as_writable_bytes(std::span(chunk.meters));
  const Memory device_meters = meters_.reserve(device_, meter_bytes.size());

  const auto upload_all = [&] {
    upload(chunk, from);
    queue_->upload(meter_bytes, device_meters);
  };
  const auto compute = [&] {
    program->run(*queue_, from, to, scratch,
                 {.meters = device_meters, .range = range, .progress = chunk.progress});
  };
  const auto download = [&] {
    const std::span<std::byte> result = filter_.in_place ? chunk.input : chunk.output;
    if (!device_.limits().shares_host_memory)
      download_array(route_for(chunk), to, {std::ssize(result)}, result.data());
    queue_->download(device_meters, meter_bytes);
  };
  run_stages(chunk, {upload_all, compute, download});
}

}  // namespace bandwright::cli
