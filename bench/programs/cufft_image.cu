// Times our image filter on CUDA beside its peers: cufft_image_bench [--no-peers] [--memory] CASE...
//
// A case is G3, G4, G5, sobel, or such as 1920x1080x32:reflect. The peers of `wrap` are cuFFT's, that of
// `reflect` is our own `wrap`, and that of `sobel` is a copy. With --memory, our time gives way to the memory
// that we take beyond input and output, and there are no peers.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <future>
#include <limits>
#include <string>
#include <vector>

#include "bandwright/image_filter.h"
#include "cuda_support.h"
#include "cufft_lowpass.h"
#include "device_images.h"
#include "image_job.h"
#include "measurement.h"
#include "peer_table.h"

namespace bandwright::bench {
namespace {

using Kind = ImageJob::Kind;

std::size_t free_bytes() {
  std::size_t free = 0, total = 0;
  check(cudaMemGetInfo(&free, &total));
  return free;
}

// It watches throughout, so that memory counts even if the work gives it back.
std::size_t peak_bytes_of(const std::function<void()>& work) {
  const std::size_t before = free_bytes();
  std::size_t least = before;
  std::future<void> done = std::async(std::launch::async, work);
  while (done.wait_for(std::chrono::microseconds(100)) != std::future_status::ready)
    least = std::min(least, free_bytes());
  done.get();
  return before - std::min(least, free_bytes());
}

// All the work goes on the default stream.
class Contest {
 public:
  Contest(const Device& device, const ImageJob& job) : device_(device), job_(job) {}

  [[nodiscard]] Timing ours() const { return ours(job_); }

  [[nodiscard]] Timing our_bytes_a_pixel() const {
    return checked(job_, [&](const DevicePixels& output) {
      std::function<void()> run;
      const std::size_t bytes = peak_bytes_of([&] {
        run = plan_ours(job_, output);
        run();
        check(cudaDeviceSynchronize());
      });
      return static_cast<double>(bytes) / job_.pixels();
    });
  }

  static std::vector<std::string> peer_names(Kind kind) {
    if (kind == Kind::wrap) return {"cuFFT's plain calls", "cuFFT's callbacks"};
    return {kind == Kind::reflect ? "our wrap edges" : "a copy"};
  }

  [[nodiscard]] std::vector<Timing> peers() const {
    if (job_.kind == Kind::sobel) return {{copy_milliseconds(), 0}};
    if (job_.kind == Kind::reflect) return {ours({job_.width, job_.height, job_.planes, Kind::wrap})};
    const CufftLowpass cufft(job_, input_);
    return {checked(job_, [&](const DevicePixels& output) { return cufft.with_plain_calls(output); }),
            with_callbacks(cufft)};
  }

 private:
  // Each gets a blank output, so that none is credited with another's result.
  Timing checked(const ImageJob& job, const std::function<double(const DevicePixels&)>& measure) const {
    const DevicePixels output = blank_on_device(job);
    const double measured = measure(output);
    return {measured, relative_error(job, input_, output)};
  }

  // cuFFT has no callbacks at some sizes, such as large primes. Their time then counts as infinite.
  Timing with_callbacks(const CufftLowpass& cufft) const {
    try {
      return checked(job_, [&](const DevicePixels& output) { return cufft.with_callbacks(output); });
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unsupported) throw;
      std::printf("# cuFFT has no callbacks for %s\n", job_.name().c_str());
      return {.time = std::numeric_limits<double>::infinity()};
    }
  }

  std::function<void()> plan_ours(const ImageJob& job, const DevicePixels& output) const {
    void* const default_stream = nullptr;
    const ImageFilter filter = filter_for(device_, job, {.cuda_stream = default_stream});
    const View<std::uint8_t> from = job.view(input_.get(), Location::device);
    const View<std::uint8_t> to = job.view(output.get(), Location::device);
    return [filter, from, to] { filter.apply(from, to); };
  }

  Timing ours(const ImageJob& job) const {
    return checked(job,
                   [&](const DevicePixels& to) { return median_device_milliseconds(plan_ours(job, to)); });
  }

  double copy_milliseconds() const {
    const DevicePixels copy = blank_on_device(job_);
    return median_device_milliseconds(
        [&] { check(cudaMemcpyAsync(copy.get(), input_.get(), job_.pixels(), cudaMemcpyDeviceToDevice)); });
  }

  const Device& device_;
  ImageJob job_;
  DevicePixels input_ = noise_on_device(job_);
};

PeerTable start_table(const std::string& unit, const std::vector<std::string>& peers = {}) {
  return PeerTable({.hardware = name_of_first_device(), .subject = "case", .unit = unit, .peers = peers});
}

void print_our_times(const std::vector<ImageJob>& jobs) {
  const Device device("cuda:0");
  PeerTable table = start_table("ms");
  for (const ImageJob& job : jobs)
    table.add(job.name(), [&] { return PeerLine{Contest(device, job).ours()}; });
  table.finish();
}

// The kinds have different peers, and so a table each.
void print_all_times(const std::vector<ImageJob>& jobs) {
  const Device device("cuda:0");
  for (const Kind kind : {Kind::wrap, Kind::reflect, Kind::sobel}) {
    if (std::ranges::count(jobs, kind, &ImageJob::kind) == 0) continue;
    PeerTable table = start_table("ms", Contest::peer_names(kind));
    for (const ImageJob& job : jobs) {
      if (job.kind != kind) continue;
      table.add(job.name(), [&] {
        const Contest contest(device, job);
        return PeerLine{contest.ours(), contest.peers()};
      });
    }
    table.finish();
  }
}

void print_our_memory(const std::vector<ImageJob>& jobs) {
  PeerTable table = start_table("bytes/pixel");
  for (const ImageJob& job : jobs) {
    // Its own, so that it finds no memory left by the case before.
    const Device device("cuda:0");
    table.add(job.name(), [&] { return PeerLine{Contest(device, job).our_bytes_a_pixel()}; });
  }
  table.finish();
}

void benchmark(Arguments arguments) {
  bool times_peers = true, measures_memory = false;
  std::vector<ImageJob> jobs;
  for (const std::string argument : arguments) {
    if (argument == "--no-peers")
      times_peers = false;
    else if (argument == "--memory")
      measures_memory = true;
    else
      for (const ImageJob& job : parse_image_jobs(argument)) jobs.push_back(job);
  }
  if (jobs.empty()) {
    throw Error(
        ErrorCode::invalid_argument,
        "usage: cufft_image_bench [--no-peers] [--memory] G3|G4|G5|sobel|WIDTHxHEIGHTxPLANES:KIND...");
  }

  check(cudaSetDevice(0), ErrorCode::device_unavailable);
  (measures_memory ? print_our_memory : times_peers ? print_all_times : print_our_times)(jobs);
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
