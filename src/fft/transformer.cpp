#include "fft/transformer.h"

#include <array>
#include <utility>

#include "core/fail.h"
#include "run/device_array.h"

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
    if (!binding || !binding->input.describes(input) || !binding->output.describes(output)) {
      bind(binding, inverse, input, output);
    }
    const DeviceArray& source = binding->input.placed;
    const DeviceArray& target = binding->output.placed;
    // A real array's copy has no room for its spectrum.
    const bool in_place =
        check_addresses(*binding, input, output) && (!source.is_copied() || shape_.kind != FftKind::real);
    std::shared_ptr<const FftProgram>& program = binding->programs[in_place ? 1 : 0];
    if (!program) {
      program = plans_.program_for(
          {shape_, inverse, {input.storage, source.strides()}, {output.storage, target.strides()}, in_place});
    }

    const Parts from = reach(source, input, copies_[0]);
    const Parts to = in_place ? from : reach(target, output, copies_[1]);
    const Memory scratch = scratch_.at_least(program->scratch_bytes(), device_, *queue_);
    if (source.is_copied()) {
      source.upload(*queue_, input.data, from.first);
      if (input.storage == Storage::split) source.upload(*queue_, input.imaginary, from.imaginary);
    }
    program->run(*queue_, from, to, scratch);
    if (target.is_copied()) {
      target.download(*queue_, to.first, output.data);
      if (output.storage == Storage::split) target.download(*queue_, to.imaginary, output.imaginary);
    }
    if (must_wait_) queue_->wait();
  }

 private:
  struct End {
    Storage storage;
    DeviceArray placed;

    [[nodiscard]] bool describes(const CallerArray& array) const {
      return array.storage == storage &&
             placed.array().describes(array.shape, array.strides, array.on_device);
    }
  };

  struct Binding {
    End input;
    End output;
    bool can_share = false;
    std::array<std::shared_ptr<const FftProgram>, 2> programs;  ///< Out of place, and in place.
  };

  void bind(std::optional<Binding>& binding, bool inverse, const CallerArray& input,
            const CallerArray& output) {
    End from{input.storage, {device_, checked_array(input, shape_, inverse, false)}};
    End to{output.storage, {device_, checked_array(output, shape_, !inverse, true)}};
    const bool can_share =
        can_share_memory(shape_, input, output) && from.placed.is_copied() == to.placed.is_copied();
    // Work on the caller's stream may still be using the old plans.
    if (binding) queue_->wait();
    binding = {std::move(from), std::move(to), can_share};
  }

  Parts reach(const DeviceArray& placed, const CallerArray& array, std::array<GrowingBuffer, 2>& copies) {
    return {placed.reach(array.data, copies[0], *queue_),
            array.storage == Storage::split ? placed.reach(array.imaginary, copies[1], *queue_) : Memory{}};
  }

  /// Returns whether the transform is in place.
  [[nodiscard]] bool check_addresses(const Binding& binding, const CallerArray& input,
                                     const CallerArray& output) const {
    const StridedArray& from = binding.input.placed.array();
    const StridedArray& to = binding.output.placed.array();
    for (const CallerArray* array : {&input, &output}) {
      if (array->data == nullptr || (array->storage == Storage::split && array->imaginary == nullptr))
        fail(ErrorCode::invalid_argument, "an array has no memory");
    }
    if (output.imaginary != nullptr && to.meets(output.data, to, output.imaginary)) {
      fail(ErrorCode::invalid_argument, "the output's real and imaginary arrays may overlap");
    }
    if (binding.can_share && input.data == output.data && input.imaginary == output.imaginary) return true;
    for (const void* read : {input.data, input.imaginary}) {
      for (const void* written : {output.data, output.imaginary}) {
        if (read == nullptr || written == nullptr || !from.meets(read, to, written)) continue;
        fail(ErrorCode::invalid_argument,
             "the input and the output may overlap; keep them apart, or give both the same start and {}",
             shape_.kind == FftKind::real
                 ? "strides in bytes, with an interleaved spectrum and a stride of 1 along the real axis"
                 : "strides");
      }
    }
    return false;
  }

  PlanCache& plans_;
  Device& device_;
  const FftShape& shape_;
  bool must_wait_;
  std::array<std::optional<Binding>, 2> bindings_;      // Forward, and inverse.
  std::array<std::array<GrowingBuffer, 2>, 2> copies_;  // The parts of an input, and of an output.
  GrowingBuffer scratch_;
  std::unique_ptr<Queue> queue_;  // Last, so that its work ends before any memory goes.
};

Transformer::Transformer(std::shared_ptr<PlanCache> plans, FftShape shape, std::optional<void*> cuda_stream)
    : plans_(std::move(plans)),
      shape_(std::move(shape)),
      runners_([this, cuda_stream] { return std::make_unique<FftRunner>(*plans_, shape_, cuda_stream); }) {
  // A dense array out of place needs the least memory. If that cannot be planned, nothing can.
  const Storage signal = shape_.kind == FftKind::complex ? Storage::interleaved : Storage::real;
  const Storage spectrum = shape_.kind == FftKind::real ? Storage::interleaved : signal;
  schedule_fft(
      {shape_, false, dense_layout(signal, shape_.lengths), dense_layout(spectrum, spectrum_lengths(shape_))},
      plans_->device()->limits());
}

Transformer::~Transformer() = default;

void Transformer::run(bool inverse, const CallerArray& input, const CallerArray& output) {
  runners_.use([&](FftRunner& runner) { runner.run(inverse, input, output); });
}

}  // namespace bandwright::internal
