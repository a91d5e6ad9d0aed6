#include "image/image_filterer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/fail.h"
#include "run/slabs.h"

namespace bandwright::internal {
namespace {

constexpr std::size_t kCachedPrograms = 8;
constexpr std::size_t kCachedTableBytes = std::size_t{256} << 20;

ImageProblem plane_of(ImageSize size, ImageOperation operation, const ImageOptions& options) {
  const auto side = [](std::size_t length) {
    return static_cast<Index>(std::min<std::size_t>(length, std::numeric_limits<Index>::max()));
  };
  ImageProblem plane{.operation = std::move(operation),
                     .options = options,
                     .lengths = {side(size.height), side(size.width)},
                     .input = {PixelType::f32},
                     .output = {PixelType::f32},
                     .is_volume = size.depth > 0};
  if (plane.is_volume) plane.lengths.insert(plane.lengths.begin(), side(size.depth));
  check_problem(plane);
  return plane;
}

void check_shapes(const Pixels<const void>& input, const Pixels<void>& output, const ImageProblem& plane) {
  const std::span<const std::size_t> shape = input.shape();
  if (shape.size() < plane.lengths.size() ||
      !std::ranges::equal(shape.last(plane.lengths.size()), plane.lengths,
                          std::cmp_equal<std::size_t, Index>)) {
    fail(ErrorCode::invalid_argument,
         "the input has shape ({}), but its last {} axes must be the filter's ({})", fmt::join(shape, ", "),
         plane.is_volume ? "three" : "two", fmt::join(plane.lengths, ", "));
  }
  if (!std::ranges::equal(shape, output.shape())) {
    fail(ErrorCode::invalid_argument, "the output has shape ({}), but the input ({})",
         fmt::join(output.shape(), ", "), fmt::join(shape, ", "));
  }
  if (std::max(input.type(), output.type()) > PixelType::f64)
    fail(ErrorCode::invalid_argument, "the type of pixel is unknown");
}

template <class Void>
StridedArray array_of(const Pixels<Void>& pixels) {
  if (pixels.data() == nullptr) fail(ErrorCode::invalid_argument, "an array has no memory");
  return {pixels.shape(), pixels.strides(), bytes_of(pixels.type()), pixels.location() == Location::device};
}

template <class Void>
Pixels<Void> part_of(const Pixels<Void>& pixels, const Slab& slab) {
  using Byte = std::conditional_t<std::is_const_v<Void>, const std::byte, std::byte>;
  return {{static_cast<Byte*>(pixels.data()) + slab.offset_in(array_of(pixels)),
           slab.shape_in(pixels.shape()), pixels.strides()},
          pixels.type()};
}

}  // namespace

/// What one call at a time needs.
struct ImageFilterer::Runner {
  GrowingBuffer input;
  GrowingBuffer output;
  GrowingBuffer scratch;
  Arrays arrays;
  std::shared_ptr<const ImageProgram> program;  ///< For those arrays.
  std::unique_ptr<Queue> queue;                 ///< Last, so that its work ends before any memory goes.
};

ImageFilterer::ImageFilterer(std::shared_ptr<Device> device, ImageSize size, ImageOperation operation,
                             const ImageOptions& options)
    : device_(std::move(device)),
      plane_(plane_of(size, std::move(operation), options)),
      programs_(kCachedPrograms, kCachedTableBytes),
      runners_([this] {
        return std::make_unique<Runner>(
            Runner{.queue = device_->make_queue({.cuda_stream = plane_.options.cuda_stream})});
      }) {
  check_precision(plane_.precision(), device_->limits());
  require_memory("a plane of bytes", count_elements(plane_.lengths), device_->limits());
}

ImageFilterer::~ImageFilterer() = default;

std::shared_ptr<const ImageProgram> ImageFilterer::program_for(const Arrays& arrays) {
  // Held throughout, since other threads most likely want the same program.
  const std::scoped_lock lock(mutex_);
  if (const auto* found = programs_.find(arrays)) return *found;
  const ImageProblem problem{.operation = plane_.operation,
                             .options = plane_.options,
                             .lengths = arrays.lengths,
                             .input = arrays.input,
                             .output = arrays.output,
                             .in_place = arrays.in_place,
                             .is_volume = plane_.is_volume};
  auto program = std::make_shared<const ImageProgram>(*device_, schedule_image(problem, device_->limits()));
  programs_.insert(arrays, program, program->table_bytes());
  return program;
}

void ImageFilterer::apply(const Pixels<const void>& input, const Pixels<void>& output) {
  check_shapes(input, output, plane_);
  if (std::ranges::count(input.shape(), 0) > 0) return;
  const DeviceArray source(*device_, array_of(input));
  const DeviceArray target(*device_, array_of(output));
  target.array().require_writable();
  const bool in_place = input.data() == output.data() && input.type() == output.type() &&
                        source.is_copied() == target.is_copied() &&
                        source.array().footprint().axes == target.array().footprint().axes;
  if (!in_place && source.array().meets(input.data(), target.array(), output.data())) {
    fail(ErrorCode::invalid_argument,
         "the input and the output may overlap; keep them apart, or give both the same start, type and "
         "strides");
  }

  std::vector<int> stack_axes(input.shape().size() - plane_.lengths.size());
  std::iota(stack_axes.begin(), stack_axes.end(), 0);
  const Slabs slabs(*device_, source.array(), target.array(), std::move(stack_axes));
  if (!(plane_.options.normalize ? slabs.are_needed() : slabs.are_better())) {
    run(input, output, source, target, {.in_place = in_place});
    return;
  }

  const auto run_slab = [&](const Slab& slab, const Aim& aim) {
    const Pixels<const void> from = part_of(input, slab);
    const Pixels<void> to = part_of(output, slab);
    run(from, to, {*device_, array_of(from)}, {*device_, array_of(to)}, aim);
  };
  std::optional<LevelRange> range;
  if (plane_.options.normalize) {
    std::vector<LevelRange> ranges(slabs.count());
    slabs.for_each([&](Index index, const Slab& slab) {
      run_slab(slab, {.in_place = in_place, .measured = &ranges[index]});
    });
    range.emplace();
    for (const LevelRange& part : ranges) *range += part;
  }
  slabs.for_each([&](Index /*index*/, const Slab& slab) {
    run_slab(slab, {.in_place = in_place, .range = range ? &*range : nullptr});
  });
}

void ImageFilterer::run(const Pixels<const void>& input, const Pixels<void>& output,
                        const DeviceArray& source, const DeviceArray& target, const Aim& aim) {
  const Arrays arrays{source.array().lengths(),
                      {input.type(), source.strides()},
                      {output.type(), target.strides()},
                      aim.in_place};
  runners_.use([&](Runner& runner) {
    Queue& queue = *runner.queue;
    if (!runner.program || runner.arrays != arrays) {
      // Work on the caller's stream may still be using the old program.
      if (runner.program) queue.wait();
      runner.program = program_for(arrays);
      runner.arrays = arrays;
    }
    const Memory from = source.reach(input.data(), runner.input, queue);
    const Memory to = aim.in_place ? from : target.reach(output.data(), runner.output, queue);
    const Memory scratch = runner.scratch.at_least(runner.program->scratch_bytes(), *device_, queue);
    if (source.is_copied()) source.upload(queue, input.data(), from);
    if (aim.measured != nullptr) {
      *aim.measured = runner.program->measure(queue, from, scratch);
      return;
    }
    runner.program->run(queue, from, to, scratch, {.range = aim.range});
    if (target.is_copied()) target.download(queue, to, output.data());
    if (!plane_.options.cuda_stream) queue.wait();
  });
}

}  // namespace bandwright::internal
