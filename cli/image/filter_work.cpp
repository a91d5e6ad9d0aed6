#include "filter_work.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "alpha.h"
#include "concerning.h"
#include "core/stopwatch.h"
#include "files/file_name.h"
#include "image/image_program.h"
#include "memory_check.h"
#include "pixel_check.h"
#include "samples.h"
#include "stage_times.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// For the lengths (planes, colours, height, width).
PixelLayout layout_of(const ImageInfo& info) {
  const Index row = info.width * info.channels;
  return {info.type, {info.height * row, 1, row, info.channels}};
}

/// Working in the input's memory spares the page faults of a second picture. But a stencil reads the
/// neighbours of what it writes, so it would need a copy anyway.
bool is_best_in_place(const ImageProblem& problem) {
  const auto* gains = std::get_if<Gains>(&problem.operation);
  return gains != nullptr && gains->is_analytic() && problem.input == problem.output;
}

ImageSchedule schedule_within_memory(const std::string& subject, const ImageProblem& problem,
                                     std::size_t picture_bytes, const internal::Device& device) {
  ImageSchedule schedule = concerning(subject, [&] { return schedule_image(problem, device.limits()); });
  require_job_memory(subject, device,
                     {.arrays = static_cast<double>(picture_bytes),
                      .scratch = static_cast<double>(schedule.scratch_bytes + schedule.table_bytes)});
  return schedule;
}

/// There is a meter for each colour of each plane.
void add_levels(std::span<const Meter> meters, const ImageInfo& output, ImageMeasures& measures) {
  const std::size_t colours = output.colour_channels();
  measures.peaks.resize(colours);
  measures.clipped.resize(colours);
  for (std::size_t i = 0; i < meters.size(); ++i) {
    double& peak = measures.peaks[i % colours];
    peak = std::max(peak, meters[i].peak / full_scale_of(output));
    measures.clipped[i % colours] += meters[i].clipped;
  }
}

/// 64-bit integers saturate only as they are written.
void count_wide_clipping(const Image& output, ImageMeasures& measures) {
  const ImageInfo& info = output.info();
  const auto [lowest, beyond] =
      info.wide_integer == WideInteger::u64 ? std::pair{-0.5, 0x1p64} : std::pair{-0x1p63, 0x1p63};
  const std::span samples(reinterpret_cast<const double*>(output.bytes().data()), info.samples());
  for (Index i = 0; i < info.samples(); ++i) {
    const Index channel = i % info.channels;
    if (channel < info.colour_channels() && (samples[i] < lowest || samples[i] >= beyond))
      ++measures.clipped[channel];
  }
}

void require_no_overflow(const std::string& subject, const ImageProblem& problem,
                         const ImageMeasures& measures) {
  if (std::ranges::all_of(measures.peaks, [](double peak) { return std::isfinite(peak); })) return;
  const char* wider = problem.output.type == PixelType::f32 ? "use --format f64, or " : "";
  fail(ErrorCode::invalid_data, "{}: the result overflows; {}scale the picture or the filter down", subject,
       problem.precision() == Precision::float32 ? "use --precision double, or " : wider);
}

/// The two pictures are one if the problem is in place.
void run_filter(internal::Device& device, const ImageProblem& problem, const ImageSchedule& schedule,
                const Image& input, Image& output, ImageMeasures& measures) {
  const bool shared = device.limits().shares_host_memory;
  const Allocation scratch = device.allocate(schedule.scratch_bytes);
  // Each byte crosses the bus once, so pinning the pictures would cost more than it saves.
  const Allocation source = shared ? nullptr : device.allocate(input.bytes().size());
  const Allocation target = shared || problem.in_place ? source : device.allocate(output.bytes().size());
  const Memory from = shared ? device.wrap(input.bytes().data()) : Memory{source.get()};
  const Memory to = shared ? device.wrap(output.bytes().data()) : Memory{target.get()};
  std::vector<Meter> meters(input.info().planes() * input.info().colour_channels());
  const std::span<std::byte> meter_bytes = std::as_writable_bytes(std::span(meters));
  const Allocation device_meters = device.allocate(meter_bytes.size());

  const Stopwatch compiling;
  const ImageProgram program(device, schedule);
  const std::unique_ptr<Queue> queue = device.make_queue({});
  measures.times_ms.compile += compiling.milliseconds();

  const auto upload = [&] {
    if (!shared) queue->upload(input.bytes(), from);
    queue->upload(meter_bytes, {device_meters.get()});
  };
  const auto compute = [&] { program.run(*queue, from, to, {scratch.get()}, {device_meters.get()}); };
  const auto download = [&] {
    if (!shared) queue->download(to, output.bytes());
    queue->download({device_meters.get()}, meter_bytes);
  };
  add_times(measures.times_ms, time_stages(*queue, {upload, compute, download}));
  add_levels(meters, output.info(), measures);
  if (output.info().wide_integer) count_wide_clipping(output, measures);
}

ImageWork plan_filter(const ImageArguments& arguments, ImageProblem problem, const Image& picture,
                      internal::Device& device) {
  const std::string subject = input_name(arguments.input);
  const ImageInfo& source = picture.info();
  const ImageOutput output =
      plan_image_output(arguments.output, source, arguments.format, problem.options.normalize);
  problem.options.maximum = output.info.maximum;
  problem.options.precision = arguments.common.precision;
  problem.lengths = {source.planes(), source.colour_channels(), source.height, source.width};
  problem.input = layout_of(source);
  problem.output = layout_of(output.info);
  problem.in_place = is_best_in_place(problem);
  problem.metered = true;
  if (output.info.wide_integer == WideInteger::u64) {
    // The engine sees doubles, but the file's type decides the default tone.
    ImageProblem as_unsigned = problem;
    as_unsigned.output.type = PixelType::u32;
    problem.options.tone = as_unsigned.tone();
  }
  const ImageSchedule schedule = schedule_within_memory(
      subject, problem, source.bytes() + (problem.in_place ? 0 : output.info.bytes()), device);
  require_finite_pixels(subject, picture);

  const auto run = [=, &device](Image input, ImageMeasures& measures) {
    if (problem.in_place) {
      run_filter(device, problem, schedule, input, input, measures);
      require_no_overflow(subject, problem, measures);
      return input;
    }
    Image result(output.info, subject);
    run_filter(device, problem, schedule, input, result, measures);
    require_no_overflow(subject, problem, measures);
    copy_alpha(input, result);
    return result;
  };
  return {.output = output, .precision = schedule.precision, .passes = describe(schedule), .run = run};
}

}  // namespace

ImagePlanner filter_planner(const ImageArguments& arguments, std::variant<Gains, Sobel> operation,
                            const ImageOptions& options) {
  return [arguments, problem = ImageProblem{.operation = std::move(operation), .options = options}](
             const Image& input, internal::Device& device) {
    return plan_filter(arguments, problem, input, device);
  };
}

}  // namespace bandwright::cli
