#include "fft/transformer.h"

#include <array>
#include <utility>

#include "core/fail.h"
#include "fft/device_array.h"

namespace bandwright::internal {

/// What one call at a time needs: a queue, scratch memory, and the plans for the arrays that it last saw.
class FftRunner {
 public:
  FftRunner(PlanCache& plans, const FftShape& shape, std::optional<void*> cuda_stream)
      : plans_(plans),
        device_(*plans.device()),
        shape_(shape),
        must_wait_(!cuda_stream && !device_.limits().shares_host_memory),
        queue_(device_.make_queue({.cuda_stream = cuda_stream})) {}

  void run(bool inverse, const CallerArray& input, const CallerArray& output) {
    std::optional<Binding>& binding = bindings_[inverse ? 1 : 0];
    if (!binding || !binding->input.checked().describes(input) ||
        !binding->output.checked().describes(output)) {
      bind(binding, inverse, input, output);
    }
    const bool in_place = check_addresses(*binding, input, output) && !binding->input.is_copied();
    const Parts from = binding->input.parts(input);
    const Parts to = binding->output.parts(output);
    std::shared_ptr<const FftProgram>& program = binding->programs[in_place ? 1 : 0];
    if (!program)
      program = prepare({shape_, inverse, binding->input.layout(), binding->output.layout(), in_place});

    if (binding->input.is_copied()) binding->input.upload(*queue_, input);
    program->run(*queue_, from, to, {scratch_.get()});
    if (binding->output.is_copied()) binding->output.download(*queue_, output);
    if (must_wait_) queue_->wait();
  }

 private:
  struct Binding {
    DeviceArray input;
    DeviceArray output;
    bool can_share = false;
    std::array<std::shared_ptr<const FftProgram>, 2> programs;  ///< Out of place, and in place.
  };

  void bind(std::optional<Binding>& binding, bool inverse, const CallerArray& input,
            const CallerArray& output) {
    CheckedArray from(input, shape_, inverse, false);
    CheckedArray to(output, shape_, !inverse, true);
    const bool can_share = can_share_memory(shape_, from, to);
    // Work on the caller's stream may still be using the old plans.
    if (binding) queue_->wait();
    binding.reset();
    binding = {{device_, std::move(from)}, {device_, std::move(to)}, can_share};
  }

  /// Returns whether the transform is in place.
  [[nodiscard]] static bool check_addresses(const Binding& binding, const CallerArray& input,
                                            const CallerArray& output) {
    const CheckedArray& from = binding.input.checked();
    const CheckedArray& to = binding.output.checked();
    if (input.data == nullptr || output.data == nullptr)
      fail(ErrorCode::invalid_argument, "an array has no memory");
    if (output.imaginary != nullptr && to.meets(output.data, to, output.imaginary)) {
      fail(ErrorCode::invalid_argument, "the output's real and imaginary arrays overlap");
    }
    if (binding.can_share && input.data == output.data && input.imaginary == output.imaginary &&
        binding.input.is_copied() == binding.output.is_copied()) {
      return true;
    }
    for (const void* read : {input.data, input.imaginary}) {
      for (const void* written : {output.data, output.imaginary}) {
        if (read == nullptr || written == nullptr || !from.meets(read, to, written)) continue;
        fail(ErrorCode::invalid_argument,
             "the input and the output overlap; keep them apart, or give both the same start and strides");
      }
    }
    return false;
  }

  std::shared_ptr<const FftProgram> prepare(const FftProblem& problem) {
    std::shared_ptr<const FftProgram> program = plans_.program_for(problem);
    if (program->scratch_bytes() > scratch_bytes_) {
      queue_->wait();
      scratch_ = device_.allocate(program->scratch_bytes());
      scratch_bytes_ = program->scratch_bytes();
    }
    return program;
  }

  PlanCache& plans_;
  Device& device_;
  const FftShape& shape_;
  bool must_wait_;
  std::array<std::optional<Binding>, 2> bindings_;  // Forward, and inverse.
  Allocation scratch_;
  std::size_t scratch_bytes_ = 0;
  std::unique_ptr<Queue> queue_;  // Last, so that its work ends before any memory goes.
};

Transformer::Transformer(std::shared_ptr<PlanCache> plans, FftShape shape, std::optional<void*> cuda_stream)
    : plans_(std::move(plans)), shape_(std::move(shape)), cuda_stream_(cuda_stream) {
  const Device& device = *plans_->device();
  check_precision(shape_.precision, device.limits());
  const Storage storage = shape_.kind == FftKind::complex ? Storage::interleaved : Storage::real;
  const Index bytes = count_elements(shape_.lengths) * element_bytes(storage, shape_.precision);
  if (bytes > device.limits().memory_bytes) {
    fail(ErrorCode::out_of_memory, "the array takes {} MiB, and {} has only {} MiB of memory", bytes >> 20,
         device.info().id, device.limits().memory_bytes >> 20);
  }
  nearest_ = std::make_unique<FftRunner>(*plans_, shape_, cuda_stream_);
}

Transformer::~Transformer() = default;

void Transformer::run(bool inverse, const CallerArray& input, const CallerArray& output) {
  if (!nearest_in_use_.test_and_set(std::memory_order_acquire)) {
    const auto release = [](std::atomic_flag* flag) { flag->clear(std::memory_order_release); };
    const std::unique_ptr<std::atomic_flag, decltype(release)> held(&nearest_in_use_, release);
    nearest_->run(inverse, input, output);
    return;
  }
  std::unique_ptr<FftRunner> runner = take_runner();
  runner->run(inverse, input, output);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(runner));
}

std::unique_ptr<FftRunner> Transformer::take_runner() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<FftRunner>(*plans_, shape_, cuda_stream_);
  std::unique_ptr<FftRunner> runner = std::move(idle_.back());
  idle_.pop_back();
  return runner;
}

}  // namespace bandwright::internal
