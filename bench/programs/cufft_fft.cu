// Times our complex float FFT beside cuFFT: cufft_fft_bench [--no-peers] [--split] G6|G7|G8|G9|LENGTH...
//
// Each length is batched to 2^26 points, interleaved and out of place. In G8, and for what follows --split,
// there is one transform in place on split arrays, which cuFFT must convert both ways. With --no-peers, cuFFT
// is not timed, but still runs once: errors are of a few bins, and the difference from it covers the rest.

#include <complex>
#include <functional>
#include <string>
#include <vector>

#include "bandwright/fft.h"
#include "cuda_support.h"
#include "device_spectra.h"
#include "fft_lengths.h"
#include "measurement.h"
#include "peer_table.h"

namespace bandwright::bench {
namespace {

constexpr std::size_t kPoints = std::size_t{1} << 26;

// Both take two points to a lane.
__global__ void interleave(const float2* __restrict__ real, const float2* __restrict__ imaginary,
                           float4* __restrict__ both, unsigned pairs) {
  const unsigned pair = blockIdx.x * kLanes + threadIdx.x;
  if (pair >= pairs) return;
  const float2 x = real[pair], y = imaginary[pair];
  both[pair] = {x.x, y.x, x.y, y.y};
}

__global__ void separate(const float4* __restrict__ both, float2* __restrict__ real,
                         float2* __restrict__ imaginary, unsigned pairs) {
  const unsigned pair = blockIdx.x * kLanes + threadIdx.x;
  if (pair >= pairs) return;
  const float4 z = both[pair];
  real[pair] = {z.x, z.z};
  imaginary[pair] = {z.y, z.w};
}

// All the work goes on the default stream.
class Contest {
 public:
  explicit Contest(bool times_peer) : times_peer_(times_peer) { fill_with_noise(input_, 2 * kPoints); }

  [[nodiscard]] double copy_milliseconds() const {
    return median_device_milliseconds([&] { copy_input(ours_, kPoints); });
  }

  [[nodiscard]] PeerLine measure(const Lines& lines) const {
    const DirectBins bins(input_, lines);
    // NaN stays wherever a transform fails to write.
    for (const DeviceArray<float>* output : {&ours_, &theirs_})
      check(cudaMemset(output->get(), 0xff, lines.points() * sizeof(float2)));

    PeerLine line;
    const CufftBatch plan(static_cast<int>(lines.length), static_cast<int>(lines.count));
    const auto run_theirs = [&] { run_cufft(plan, lines); };
    if (times_peer_) {
      const double milliseconds = median_milliseconds_into(theirs_, lines, run_theirs);
      line.peers.push_back({milliseconds, bins.relative_error(theirs_)});
    } else {
      prepare(theirs_, lines);
      run_theirs();
    }

    const double milliseconds = median_milliseconds_into(ours_, lines, plan_ours(lines));
    line.ours = {milliseconds, bins.relative_error(ours_)};
    line.difference = relative_difference(ours_, theirs_, lines);
    return line;
  }

 private:
  void copy_input(const DeviceArray<float>& to, std::size_t points) const {
    check(cudaMemcpyAsync(to.get(), input_.get(), points * sizeof(float2), cudaMemcpyDeviceToDevice));
  }

  // In place, every run starts from the noise again. Otherwise the values would soon grow to infinity.
  void prepare(const DeviceArray<float>& output, const Lines& lines) const {
    if (lines.is_split) copy_input(output, lines.points());
  }

  double median_milliseconds_into(const DeviceArray<float>& output, const Lines& lines,
                                  const std::function<void()>& transform) const {
    return median_device_milliseconds(transform, [&] { prepare(output, lines); });
  }

  std::function<void()> plan_ours(const Lines& lines) const {
    const std::vector<std::size_t> shape{lines.count, lines.length};
    void* const default_stream = nullptr;
    const Fft<float> fft(device_, {.shape = shape, .axes = {1}, .cuda_stream = default_stream});
    if (lines.is_split) {
      const Split<float> parts{dense(ours_.get(), shape, Location::device),
                               dense(ours_.get() + lines.points(), shape, Location::device)};
      return [fft, parts] { fft.forward(parts, parts); };
    }
    const auto from =
        dense(reinterpret_cast<const std::complex<float>*>(input_.get()), shape, Location::device);
    const auto to = dense(reinterpret_cast<std::complex<float>*>(ours_.get()), shape, Location::device);
    return [fft, from, to] { fft.forward(from, to); };
  }

  void run_cufft(const CufftBatch& plan, const Lines& lines) const {
    float2* const output = reinterpret_cast<float2*>(theirs_.get());
    if (!lines.is_split) return plan.run(reinterpret_cast<float2*>(input_.get()), output, CUFFT_FORWARD);

    const auto pairs = static_cast<unsigned>(lines.points() / 2);
    const unsigned blocks = (pairs + kLanes - 1) / kLanes;
    float2* const points = reinterpret_cast<float2*>(interleaved_.get());
    interleave<<<blocks, kLanes>>>(output, output + pairs, interleaved_.get(), pairs);
    plan.run(points, points, CUFFT_FORWARD);
    separate<<<blocks, kLanes>>>(interleaved_.get(), output, output + pairs, pairs);
  }

  bool times_peer_;
  Device device_{"cuda:0"};
  DeviceArray<float> input_{2 * kPoints};
  DeviceArray<float> ours_{2 * kPoints};
  DeviceArray<float> theirs_{2 * kPoints};
  DeviceArray<float4> interleaved_{kPoints / 2};
};

Lines lines_of(std::size_t length, bool is_split) {
  if (length > kPoints || (is_split && length % 2 != 0))
    throw Error(ErrorCode::invalid_argument, "a length is at most 2^26, and even if it is split");
  return {.length = length, .count = is_split ? 1 : kPoints / length, .is_split = is_split};
}

void benchmark(Arguments arguments) {
  bool times_peer = true, is_split = false;
  std::vector<Lines> jobs;
  for (const std::string argument : arguments) {
    if (argument == "--no-peers")
      times_peer = false;
    else if (argument == "--split")
      is_split = true;
    else if (argument == "G8")
      jobs.push_back(lines_of(kPoints, true));
    else
      for (const std::size_t length : parse_lengths(argument)) jobs.push_back(lines_of(length, is_split));
  }
  if (jobs.empty())
    throw Error(ErrorCode::invalid_argument,
                "usage: cufft_fft_bench [--no-peers] [--split] G6|G7|G8|G9|LENGTH...");

  check(cudaSetDevice(0), ErrorCode::device_unavailable);
  const Contest contest(times_peer);
  PeerTable::Options options{.hardware = name_of_first_device(), .unit = "ms", .has_difference = true};
  if (times_peer) options.peers.emplace_back("cuFFT");
  options.notes.push_back("a plain copy of 512 MiB: " + figure(contest.copy_milliseconds()) + " ms");

  PeerTable table(options);
  for (const Lines& lines : jobs)
    table.add(std::to_string(lines.length) + (lines.is_split ? " split" : ""),
              [&] { return contest.measure(lines); });
  table.finish();
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
