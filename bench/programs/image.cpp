// Times our image filter, with the data on any device: image_bench DEVICE WIDTHxHEIGHTxPLANES:KIND

#include <vector>

#include "core/fail.h"
#include "image/image_program.h"
#include "image_job.h"
#include "image_reference.h"
#include "measurement.h"
#include "run/registry.h"

namespace bandwright::bench {
namespace {

using namespace internal;

ImageProblem problem_of(const ImageJob& job) {
  const PixelLayout layout{PixelType::u8, {Index{job.height} * job.width, job.width, 1}};
  ImageProblem problem{.operation = Sobel{},
                       .options = {.edge = job.edge()},
                       .lengths = {job.planes, job.height, job.width},
                       .input = layout,
                       .output = layout};
  if (job.kind != ImageJob::Kind::sobel) problem.operation = band_gains({.cutoff = ImageJob::kCutoff});
  return problem;
}

Measurement measure(internal::Device& device, const ImageJob& job) {
  const ImageProgram program(device, schedule_image(problem_of(job), device.limits()));
  const std::vector<std::uint8_t> pixels = noise_image(job);
  std::vector<std::uint8_t> result(job.pixels());
  const Allocation input = device.allocate(job.pixels()), output = device.allocate(job.pixels());
  const Allocation scratch = device.allocate(program.scratch_bytes());
  const std::unique_ptr<Queue> queue = device.make_queue({});
  queue->upload(std::as_bytes(std::span(pixels)), {input.get()});
  queue->upload(std::as_bytes(std::span(result)), {output.get()});

  const double milliseconds = median_milliseconds([&] {
    queue->record(0);
    program.run(*queue, {input.get()}, {output.get()}, {scratch.get()});
    queue->record(1);
    queue->wait();
    return queue->milliseconds(0, 1);
  });

  queue->download({output.get()}, std::as_writable_bytes(std::span(result)));
  queue->wait();
  return {device.info().name, "bandwright on " + device.info().id, milliseconds,
          relative_error(job, pixels, result)};
}

void benchmark(Arguments arguments) {
  if (arguments.size() != 2)
    fail(ErrorCode::invalid_argument, "usage: image_bench DEVICE WIDTHxHEIGHTxPLANES:KIND");
  const ImageJob job = parse_image_job(arguments[1]);
  print(measure(*open_device(arguments[0]).device, job));
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
