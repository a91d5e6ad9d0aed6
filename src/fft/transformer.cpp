#include "fft/transformer.h"

#include <algorithm>
#include <utility>

#include "core/host_memory.h"
#include "fft/fft_runner.h"
#include "run/slabs.h"

namespace bandwright::internal {
namespace {

std::vector<int> batch_axes_of(const FftShape& shape) {
  std::vector<int> axes;
  for (int axis = 0; axis < std::ssize(shape.lengths); ++axis) {
    if (std::ranges::count(shape.axes, axis) == 0) axes.push_back(axis);
  }
  return axes;
}

/// A dense array out of place needs the least memory. If that cannot be planned, nothing can.
void try_planning(const FftShape& shape, const Limits& limits) {
  const Storage signal = shape.kind == FftKind::complex ? Storage::interleaved : Storage::real;
  const Storage spectrum = shape.kind == FftKind::real ? Storage::interleaved : signal;
  schedule_fft(
      {shape, false, dense_layout(signal, shape.lengths), dense_layout(spectrum, spectrum_lengths(shape))},
      limits);
}

/// `shape` must outlive the result.
CallerArray part_of(const CheckedArray& whole, const Slab& slab, const std::vector<std::size_t>& shape) {
  CallerArray part = whole.array;
  part.shape = shape;
  for (void** address : {&part.data, &part.imaginary}) {
    if (*address != nullptr) *address = static_cast<std::byte*>(*address) + slab.offset_in(whole.layout);
  }
  return part;
}

}  // namespace

Transformer::Transformer(std::shared_ptr<PlanCache> plans, FftShape shape, std::optional<void*> cuda_stream)
    : plans_(std::move(plans)),
      shape_(std::move(shape)),
      runners_([this, cuda_stream] { return std::make_unique<FftRunner>(*plans_, cuda_stream); }) {
  const Limits& limits = plans_->device()->limits();
  FftShape least = shape_;
  const bool fits_host = count_elements(shape_.lengths) <= machine_memory() / bytes_of(shape_.precision);
  if (!limits.shares_host_memory && fits_host) {
    for (const int axis : batch_axes_of(shape_)) least.lengths[axis] = 1;
  }
  may_be_cut_ = least != shape_;
  try_planning(least, limits);
}

Transformer::~Transformer() = default;

void Transformer::run(bool inverse, const CallerArray& input, const CallerArray& output) {
  if (may_be_cut_ && !input.on_device && !output.on_device && run_in_slabs(inverse, input, output)) return;
  runners_.use([&](FftRunner& runner) { runner.run(shape_, inverse, input, output); });
}

bool Transformer::run_in_slabs(bool inverse, const CallerArray& input, const CallerArray& output) {
  const StridedArray from = checked_array(input, shape_, inverse, false);
  const StridedArray to = checked_array(output, shape_, !inverse, true);
  const Slabs slabs(*plans_->device(), from, to, batch_axes_of(shape_));
  if (!slabs.are_better()) return false;
  check_addresses(shape_, {input, from}, {output, to}, can_share_memory(shape_, input, output));
  slabs.for_each([&](Index /*index*/, const Slab& slab) {
    FftShape shape = shape_;
    shape.lengths = slab.shape_in<Index>(shape_.lengths);
    const std::vector<std::size_t> input_shape = slab.shape_in(input.shape);
    const std::vector<std::size_t> output_shape = slab.shape_in(output.shape);
    runners_.use([&](FftRunner& runner) {
      runner.run(shape, inverse, part_of({input, from}, slab, input_shape),
                 part_of({output, to}, slab, output_shape));
    });
  });
  return true;
}

}  // namespace bandwright::internal
