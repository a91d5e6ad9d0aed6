#include "image/conformance.h"

#include <memory>
#include <utility>

#include "image/placed_pictures.h"

namespace bandwright::internal::testing {
namespace {

Mask mask_of(const Band& band) {
  switch (band.kind) {
    case Band::Kind::lowpass: return Mask::lowpass(band.cutoff, band.options);
    case Band::Kind::highpass: return Mask::highpass(band.cutoff, band.options);
    case Band::Kind::bandpass: return Mask::bandpass(band.cutoff, band.other_cutoff, band.options);
    default: return Mask::bandstop(band.cutoff, band.other_cutoff, band.options);
  }
}

View<const double> view_of(const Taps& taps, bool is_deep) {
  std::vector shape = {static_cast<std::size_t>(taps.height), static_cast<std::size_t>(taps.width)};
  if (is_deep) shape.insert(shape.begin(), taps.depth);
  return dense(taps.values.data(), shape);
}

Mask mask_of(const Gains& gains) {
  Mask mask;
  for (const Band& band : gains.bands) mask = mask * mask_of(band);
  for (const double sigma : gains.blurs) mask = mask * Mask::blur(sigma);
  if (const auto& taps = gains.kernel) mask = mask * Mask::kernel(view_of(*taps, taps->depth > 1));
  for (const Notch& notch : gains.notches) mask = mask * Mask::notch(notch.fx, notch.fy, notch.radius);
  for (const auto& drawn : gains.drawn)
    mask = mask * Mask::gains(view_of(
                      {.height = drawn->height, .width = drawn->width, .values = drawn->values}, false));
  return mask;
}

ImageFilter filter_of(const bandwright::Device& device, const ImageProblem& problem) {
  const ImageSize size{static_cast<std::size_t>(problem.height()), static_cast<std::size_t>(problem.width()),
                       problem.is_volume ? static_cast<std::size_t>(problem.extent().depth) : 0};
  if (const auto* deblur = std::get_if<Deblur>(&problem.operation))
    return {device, size, Deconvolution(view_of(deblur->psf, deblur->is_for_volumes), deblur->options),
            problem.options};
  if (const auto* sobel = std::get_if<Sobel>(&problem.operation))
    return {device, size, *sobel, problem.options};
  return {device, size, mask_of(std::get<Gains>(problem.operation)), problem.options};
}

void with_view(std::byte* origin, const std::vector<Index>& lengths, const PixelLayout& layout,
               const auto& visit) {
  const std::vector<std::size_t> shape(lengths.begin(), lengths.end());
  const std::vector<std::ptrdiff_t> strides(layout.strides.begin(), layout.strides.end());
  with_pixel_type(layout.type,
                  [&]<class T>(T) { visit(View<T>(reinterpret_cast<T*>(origin), shape, strides)); });
}

}  // namespace

Filtering through_program(Device& device, const ImageProblem& problem, const ImageSchedule& schedule,
                          std::span<Meter> meters, const ImageRun& options) {
  const auto program = std::make_shared<ImageProgram>(device, schedule);
  return [&device, program, problem, meters, options](const Picture& input) {
    PlacedPictures pictures(problem, input);
    const Allocation scratch = device.allocate(program->scratch_bytes());
    std::vector<std::pair<Allocation, std::span<std::byte>>> copies;
    const auto queue = device.make_queue({});
    const auto on_device = [&](std::span<std::byte> host) {
      if (host.empty() || device.limits().shares_host_memory) return Memory{host.data()};
      const Memory memory{copies.emplace_back(device.allocate(host.size()), host).first.get()};
      queue->upload(host, memory);
      return memory;
    };
    const Memory from = on_device(pictures.input());
    const Memory to = problem.in_place ? from : on_device(pictures.output());
    ImageRun run = options;
    run.meters = on_device(std::as_writable_bytes(meters));
    program->run(*queue, from, to, {scratch.get()}, run);
    for (const auto& [memory, host] : copies) queue->download({memory.get()}, host);
    queue->wait();
    return pictures.take_output();
  };
}

Filtering through_interface(const bandwright::Device& device, const ImageProblem& problem) {
  return [filter = filter_of(device, problem), problem](const Picture& input) {
    PlacedPictures pictures(problem, input);
    with_view(pictures.input().data(), problem.lengths, problem.input, [&](const Pixels<const void>& from) {
      with_view(pictures.output().data(), problem.lengths, problem.output,
                [&](const Pixels<void>& to) { filter.apply(from, to); });
    });
    return pictures.take_output();
  };
}

::testing::AssertionResult is_accurate(Device& device, const ImageProblem& problem,
                                       const ImageSchedule& schedule, const Picture& input) {
  SCOPED_TRACE(text_of(problem));
  return Expectation(problem, input, schedule.periods, schedule.depth_period)
             .is_met_by(through_program(device, problem, schedule)(input))
         << ", by " << ::testing::PrintToString(describe(schedule));
}

Limits unfused(Limits limits) {
  limits.float32.longest_image_line = limits.float64.longest_image_line = 16;
  return limits;
}

int passes_of(const ImageSchedule& schedule) { return static_cast<int>(describe(schedule).size()); }

ImageSchedule ImageConformance::plan(const ImageProblem& problem) const {
  return schedule_image(problem, device()->limits());
}

Picture ImageConformance::filter(const DenseImage& dense, const Picture& input) const {
  const ImageProblem problem = problem_of(dense);
  return through_program(*device(), problem, plan(problem))(input);
}

void ImageConformance::check(const ImageProblem& problem, const Limits& limits, const Picture& input) const {
  EXPECT_TRUE(is_accurate(*device(), problem, schedule_image(problem, limits), input));
}

void ImageConformance::check_in_passes(int passes, const DenseImage& dense) const {
  const ImageProblem problem = problem_of(pooled(dense));
  EXPECT_EQ(passes_of(plan(problem)), passes) << text_of(problem);
  check(problem);
}

void ImageConformance::check_unfused(const ImageProblem& problem) const {
  const Limits limits = unfused(device()->limits());
  EXPECT_NE(describe(schedule_image(problem, limits)), describe(plan(problem))) << text_of(problem);
  check(problem, limits);
}

void ImageConformance::check_through_interface(const ImageProblem& problem) const {
  SCOPED_TRACE(text_of(problem));
  const Picture input = random_picture(problem);
  const Picture output = through_interface(bandwright::Device(GetParam().device), problem)(input);
  const ImageSchedule schedule = plan(problem);
  EXPECT_TRUE(Expectation(problem, input, schedule.periods, schedule.depth_period).is_met_by(output));
}

}  // namespace bandwright::internal::testing
