#include "fft/conformance.h"

#include <algorithm>

#include "fft/placed_arrays.h"
#include "fft/transformer.h"

namespace bandwright::internal::testing {
namespace {

constexpr Index kPooledValues = 4096;

/// A block of host memory from its origin on, copied to a device.
class DeviceCopy {
 public:
  DeviceCopy(Device& device, Queue& queue, PlacedArrays::Block& block) {
    for (std::vector<std::byte>& part : block.parts) {
      host_.push_back(std::span(part).subspan(block.origin));
      memory_.push_back(device.allocate(host_.back().size()));
      queue.upload(host_.back(), {memory_.back().get()});
    }
  }

  [[nodiscard]] Parts parts() const {
    return {{memory_.front().get()}, {memory_.size() == 2 ? memory_.back().get() : nullptr}};
  }

  void copy_back(Queue& queue) const {
    for (std::size_t i = 0; i < host_.size(); ++i) queue.download({memory_[i].get()}, host_[i]);
  }

 private:
  std::vector<std::span<std::byte>> host_;
  std::vector<Allocation> memory_;
};

std::vector<Target> targets_where(bool (*is_wanted)(const Target&)) {
  std::vector<Target> targets = all_targets();
  std::erase_if(targets, std::not_fn(is_wanted));
  return targets;
}

}  // namespace

Transform through_transformer(const std::shared_ptr<PlanCache>& plans, const FftProblem& problem) {
  const auto transformer = std::make_shared<Transformer>(plans, problem.shape, std::nullopt);
  return [transformer, problem](const Array& input) {
    PlacedArrays arrays(problem, input);
    transformer->run(problem.inverse, arrays.input(), arrays.output());
    return arrays.take_output();
  };
}

Transform through_program(Device& device, const FftProblem& problem, const FftSchedule& schedule) {
  const auto program = std::make_shared<FftProgram>(device, schedule);
  return [&device, program, problem](const Array& input) {
    PlacedArrays arrays(problem, input);
    const Allocation scratch = device.allocate(program->scratch_bytes());
    const auto queue = device.make_queue({});
    std::vector<DeviceCopy> copies = {{device, *queue, arrays.input_block()}};
    if (!problem.in_place) copies.emplace_back(device, *queue, arrays.output_block());
    program->run(*queue, copies.front().parts(), copies.back().parts(), {scratch.get()});
    for (const DeviceCopy& copy : copies) copy.copy_back(*queue);
    queue->wait();
    return arrays.take_output();
  };
}

unsigned runs_to_pool(const FftProblem& problem) {
  std::vector<Index> distinct = problem.shape.lengths;
  for (std::size_t axis = 0; axis < distinct.size(); ++axis) {
    if (problem.input.strides[axis] == 0) distinct[axis] = 1;
  }
  return divide_up(kPooledValues, product_of(distinct));
}

::testing::AssertionResult is_accurate(const Transform& transform, const FftProblem& problem, unsigned runs) {
  SCOPED_TRACE(text_of(problem));
  PooledError error;
  for (unsigned seed = 0; seed < runs; ++seed) {
    Array input = random_input(problem, seed);
    const Array output = transform(input);
    error.add(output, exact_transform(problem.shape, problem.inverse, std::move(input)));
  }
  return error.is_within(error_bound(problem.shape)) << ": " << text_of(problem);
}

Limits shrunken(Limits limits, int longest_line, int longest_column) {
  for (TransformLimits* transforms : {&limits.float32, &limits.float64}) {
    transforms->longest_line = transforms->longest_mixed_line = longest_line;
    transforms->longest_column = longest_column;
    transforms->longest_whole_line = 0;
  }
  return limits;
}

int passes_of(const FftSchedule& schedule) {
  std::size_t passes = 0;
  for (const Sweep& sweep : schedule.sweeps) passes += sweep.steps.size();
  return static_cast<int>(passes);
}

void FftConformance::SetUp() {
  OnEveryTarget::SetUp();
  if (device()) plans_ = std::make_shared<PlanCache>(device());
}

Array FftConformance::transform(const FftProblem& problem, const Array& input) const {
  return through_transformer(plans_, problem)(input);
}

void FftConformance::check(const FftProblem& problem) const {
  EXPECT_TRUE(is_accurate(through_transformer(plans_, problem), problem, runs_to_pool(problem)));
}

void FftConformance::check_in_passes(int passes, int longest, const FftProblem& problem) const {
  const FftSchedule schedule = schedule_fft(problem, shrunken(device()->limits(), longest, longest));
  EXPECT_EQ(passes_of(schedule), passes)
      << text_of(problem) << ": " << ::testing::PrintToString(describe(schedule));
  EXPECT_TRUE(is_accurate(through_program(*device(), problem, schedule), problem, runs_to_pool(problem)))
      << ", in passes of at most " << longest;
}

std::vector<Target> cpu_targets() {
  return targets_where([](const Target& target) { return target.device == "cpu"; });
}

std::vector<Target> gpu_targets() {
  return targets_where([](const Target& target) { return target.device != "cpu"; });
}

std::vector<Target> best_cpu() { return {{"cpu", "cpu", {.threads = 3}}}; }

std::vector<Target> uncapped_gpus() {
  return targets_where(
      [](const Target& target) { return target.device != "cpu" && target.options.max_lanes == 0; });
}

std::vector<Target> operator+(std::vector<Target> first, const std::vector<Target>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace bandwright::internal::testing
