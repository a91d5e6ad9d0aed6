// Times Richardson-Lucy, with the data on any device: deconvolution_bench DEVICE FOLDER
//
// The folder holds picture.f32 and psf.f32, which are square, and the right answer as exact.f32. On the CPU,
// the time includes making the filter.

#include "image/deconvolution.h"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <optional>
#include <vector>

#include "core/fail.h"
#include "core/stopwatch.h"
#include "image/image_program.h"
#include "measurement.h"
#include "run/registry.h"

namespace bandwright::bench {
namespace {

using namespace internal;

constexpr int kThreads = 2;

std::vector<float> read_floats(const std::filesystem::path& path) {
  std::vector<float> values(file_size(path) / sizeof(float));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(values.data()),
            static_cast<std::streamsize>(values.size() * sizeof(float)));
  return values;
}

Index side_of(const std::vector<float>& square) { return std::lround(std::sqrt(square.size())); }

double relative_error(const std::vector<float>& result, const std::vector<float>& exact) {
  double error = 0, energy = 0;
  for (std::size_t i = 0; i < result.size(); ++i) {
    error += std::pow(result[i] - exact.at(i), 2);
    energy += std::pow(exact[i], 2);
  }
  return std::sqrt(error / energy);
}

Measurement measure(internal::Device& device, const std::filesystem::path& folder) {
  std::vector<float> pixels = read_floats(folder / "picture.f32");
  const std::vector<float> psf = read_floats(folder / "psf.f32");
  const Index side = side_of(pixels);
  const PixelLayout layout{PixelType::f32, {side, 1}};
  const ImageProblem problem{
      .operation = deconvolution_of({side_of(psf), side_of(psf)}, {psf.begin(), psf.end()}, {}),
      .lengths = {side, side},
      .input = layout,
      .output = layout};
  const std::span bytes = std::as_writable_bytes(std::span(pixels));
  const Allocation input = device.allocate(bytes.size()), output = device.allocate(bytes.size());
  const std::unique_ptr<Queue> queue = device.make_queue({});
  queue->upload(bytes, {input.get()});

  std::optional<ImageProgram> program;
  Allocation scratch;
  const double milliseconds = median_milliseconds([&] {
    const Stopwatch stopwatch;
    if (!program || device.info().id == "cpu") {
      program.emplace(device, schedule_image(problem, device.limits()));
      scratch = device.allocate(program->scratch_bytes());
    }
    program->run(*queue, {input.get()}, {output.get()}, {scratch.get()});
    queue->wait();
    return stopwatch.milliseconds();
  });

  queue->download({output.get()}, bytes);
  queue->wait();
  return {device.info().name, "bandwright on " + device.info().id, milliseconds,
          relative_error(pixels, read_floats(folder / "exact.f32"))};
}

void benchmark(Arguments arguments) {
  if (arguments.size() != 2) fail(ErrorCode::invalid_argument, "usage: deconvolution_bench DEVICE FOLDER");
  print(measure(*open_device(arguments[0], {.threads = kThreads}).device, arguments[1]));
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
