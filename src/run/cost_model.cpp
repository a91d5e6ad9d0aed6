#include "run/cost_model.h"

#include <algorithm>
#include <cmath>

namespace bandwright::internal {
namespace {

// Rates are for a millisecond.
constexpr double kOperationsOfThread = 7e6;  // With vectors of 8 floats or more.
constexpr double kThreadsExponent = 0.88;    // They share the memory, and wait for one another.
constexpr double kOperationsOfMultiprocessor = 2.2e7;
constexpr double kBusBytes = 2.5e7;
constexpr double kPinnedBytes = 1.5e6;  // And freed again.
constexpr double kReadBytes = 3.5e6;
constexpr double kWrittenBytes = 2.5e6;
constexpr double kDecompressedBytes = 2.5e5;
constexpr double kCompressedBytesOfThread = 1.5e5;

// Loading the driver, making a context, pinning the buffers, and undoing all that.
constexpr double kStartMilliseconds = 370;
constexpr double kKernelMilliseconds = 600;

/// `host_ms` is the time for which the computing takes all the host's threads; `stage_ms`, the device's
/// stages.
double with_files(const JobSketch& job, int threads, double host_ms, std::initializer_list<double> stage_ms) {
  const double read = job.input.bytes / (job.input.is_compressed ? kDecompressedBytes : kReadBytes);
  const double write = job.output.bytes / kWrittenBytes;
  const double compress =
      job.output.is_compressed ? job.output.bytes / kCompressedBytesOfThread / threads : 0;
  if (!job.has_chunks && job.files_at_once == 1) {
    double sum = read + host_ms + compress + write;
    for (const double stage : stage_ms) sum += stage;
    return sum;
  }
  const double slowest_stage = std::max(stage_ms);
  return std::max({read / job.files_at_once, write / job.files_at_once, slowest_stage,
                   host_ms + compress + (read + write) / threads});
}

}  // namespace

double cpu_milliseconds(const JobSketch& job, const Workload& workload, const Limits& cpu) {
  const double lanes = std::min(1.0, cpu.float32.lines_abreast / 8.0);
  const double rate = kOperationsOfThread * lanes * std::pow(cpu.threads, kThreadsExponent) /
                      (workload.precision == Precision::float64 ? 2 : 1);
  return with_files(job, cpu.threads, workload.operations / rate, {0});
}

double cpu_piece_milliseconds(const JobSketch& job, const Workload& workload, const Limits& cpu) {
  const JobSketch unbroken{.input = job.input, .output = job.output, .has_chunks = false};
  return cpu_milliseconds(unbroken, workload, cpu) / job.pieces;
}

double gpu_milliseconds(const JobSketch& job, const Workload& workload, const Limits& gpu,
                        const GpuState& state) {
  const double rate = kOperationsOfMultiprocessor * gpu.speed.multiprocessors /
                      (workload.precision == Precision::float64 ? gpu.speed.double_slowdown : 1);
  return (state.is_open ? 0 : kStartMilliseconds) + state.kernels_to_compile * kKernelMilliseconds +
         with_files(job, gpu.host_threads, 0,
                    {job.input.bytes / kBusBytes, workload.operations / rate, job.output.bytes / kBusBytes});
}

double helper_delay_milliseconds(const JobSketch& job, const Workload& workload, const Limits& gpu,
                                 int kernels_to_compile, double piece_ms) {
  const double gpu_piece_ms = gpu_milliseconds(job, workload, gpu, {.is_open = true}) / job.pieces;
  const double slowness = piece_ms / gpu_piece_ms;
  const double ahead = std::min({slowness, job.room.pieces, job.pieces - 1});
  const double waiting =
      std::max(0.0, piece_ms - kernels_to_compile * kKernelMilliseconds - ahead * gpu_piece_ms);
  const double pinning = ahead / job.room.pieces * job.room.spare_bytes / kPinnedBytes;
  // Once the GPU has waited longer than a piece saves it, `Pace` gives the helper no other.
  const double helper_pieces = slowness > ahead + 1 ? 1 : job.pieces / (slowness + 1);
  return waiting + pinning - helper_pieces * gpu_piece_ms;
}

}  // namespace bandwright::internal
