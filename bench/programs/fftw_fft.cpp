// Times our complex float FFT beside the peers that are named:
// fftw_fft_bench [--fftw] [--mkl | --mkl-as-intel] C5|LENGTH...
//
// One thread, one transform a call, out of place. Everyone works on the same two arrays, and they take turns
// so that a machine whose speed drifts is fair to all. Errors are of every bin, against FFTW in double.

#include <fftw3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <functional>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "bandwright/fft.h"
#include "core/fail.h"
#include "core/stopwatch.h"
#include "fft_lengths.h"
#include "measurement.h"
#include "mkl.h"
#include "peer_table.h"

namespace bandwright::bench {
namespace {

using internal::fail;
using Complex = std::complex<float>;
using Transform = std::function<void()>;

constexpr int kRounds = 11;
constexpr std::size_t kPointsInTurn = std::size_t{1} << 22;

class AlignedArray {
 public:
  explicit AlignedArray(std::size_t count) : memory_(new(kAlignment) Complex[count]), count_(count) {}

  [[nodiscard]] std::span<Complex> values() const { return {memory_.get(), count_}; }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Free {
    void operator()(Complex* memory) const { operator delete[](memory, kAlignment); }
  };

  std::unique_ptr<Complex, Free> memory_;
  std::size_t count_;
};

struct Contestant {
  std::string name;
  std::function<Transform(std::size_t length, Complex* input, Complex* output)> plan;
};

Transform plan_ours(const Device& device, std::size_t length, const Complex* input, Complex* output) {
  return [fft = Fft<float>(device, {.shape = {length}}), from = dense(input, {length}),
          to = dense(output, {length})] { fft.forward(from, to); };
}

// With no limit on its time, which would leave the long transforms with plans that are only estimated.
Transform plan_fftw(std::size_t length, Complex* input, Complex* output) {
  const std::shared_ptr<fftwf_plan_s> plan(
      fftwf_plan_dft_1d(static_cast<int>(length), reinterpret_cast<fftwf_complex*>(input),
                        reinterpret_cast<fftwf_complex*>(output), FFTW_FORWARD, FFTW_MEASURE),
      fftwf_destroy_plan);
  return [plan] { fftwf_execute(plan.get()); };
}

struct Request {
  bool with_fftw = false;
  std::optional<Mkl::Vendor> mkl_vendor;
  std::vector<std::size_t> lengths;
};

Request parse_request(Arguments arguments) {
  Request request;
  for (const std::string argument : arguments) {
    if (argument == "--fftw") {
      request.with_fftw = true;
    } else if (argument == "--mkl" || argument == "--mkl-as-intel") {
      if (request.mkl_vendor) fail(ErrorCode::invalid_argument, "one run can time MKL in only one way");
      request.mkl_vendor = argument == "--mkl" ? Mkl::Vendor::actual : Mkl::Vendor::intel;
    } else {
      std::ranges::copy(parse_lengths(argument), std::back_inserter(request.lengths));
    }
  }
  if (request.lengths.empty())
    fail(ErrorCode::invalid_argument, "usage: fftw_fft_bench [--fftw] [--mkl | --mkl-as-intel] C5|LENGTH...");
  return request;
}

std::vector<Contestant> find_peers(const Request& request, std::vector<std::string>& notes) {
  std::vector<Contestant> peers;
  if (request.with_fftw) {
    peers.push_back({"FFTW", plan_fftw});
    notes.push_back(fmt::format("FFTW: {}, with FFTW_MEASURE", +fftwf_version));
  }
  if (!request.mkl_vendor) return peers;
  if (const std::optional<Mkl> mkl = Mkl::load(*request.mkl_vendor)) {
    peers.push_back({request.mkl_vendor == Mkl::Vendor::intel ? "MKL as on Intel" : "MKL",
                     std::bind_front(&Mkl::plan, *mkl)});
    notes.push_back(fmt::format("{}: {}", peers.back().name, mkl->describe()));
  } else {
    notes.emplace_back("MKL is absent: it is not under MKLROOT or CONDA_PREFIX, nor on the loader's path");
  }
  return peers;
}

void fill_with_noise(std::span<Complex> values) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::ranges::generate(values, [&] { return Complex{uniform(random), uniform(random)}; });
}

std::vector<std::complex<double>> transform_in_double(std::span<const Complex> input) {
  std::vector<std::complex<double>> values(input.begin(), input.end());
  auto* const data = reinterpret_cast<fftw_complex*>(values.data());
  const std::unique_ptr<fftw_plan_s, void (*)(fftw_plan)> plan(
      fftw_plan_dft_1d(static_cast<int>(values.size()), data, data, FFTW_FORWARD, FFTW_ESTIMATE),
      fftw_destroy_plan);
  fftw_execute(plan.get());
  return values;
}

double relative_error(std::span<const Complex> found, std::span<const std::complex<double>> expected) {
  double error = 0, energy = 0;
  for (std::size_t bin = 0; bin < found.size(); ++bin) {
    error += std::norm(std::complex<double>(found[bin]) - expected[bin]);
    energy += std::norm(expected[bin]);
  }
  return std::sqrt(error / energy);
}

double microseconds_in_turn(const Transform& transform, std::size_t length) {
  const std::size_t calls = std::max<std::size_t>(kPointsInTurn / length, 1);
  if (calls > 1) transform();  // Brings its tables back into the caches, where those can hold them.
  const internal::Stopwatch stopwatch;
  for (std::size_t call = 0; call < calls; ++call) transform();
  return stopwatch.milliseconds() * 1e3 / calls;
}

// Ours is the first of the contestants.
PeerLine measure(std::span<const Contestant> contestants, std::size_t length) {
  const AlignedArray input_array(length), output_array(length);
  const std::span<Complex> input = input_array.values(), output = output_array.values();
  std::vector<Transform> transforms;
  for (const Contestant& contestant : contestants)
    transforms.push_back(contestant.plan(length, input.data(), output.data()));
  fill_with_noise(input);  // Only now, since FFTW's planner writes over it.
  const std::vector<std::complex<double>> expected = transform_in_double(input);

  std::vector<std::array<double, kRounds>> times(transforms.size());
  for (int round = 0; round < kRounds; ++round)
    for (std::size_t turn = 0; turn < transforms.size(); ++turn)
      times[turn][round] = microseconds_in_turn(transforms[turn], length);

  std::vector<Timing> results;
  for (std::size_t turn = 0; turn < transforms.size(); ++turn) {
    // NaN stays wherever this one fails to write.
    std::ranges::fill(output, std::numeric_limits<float>::quiet_NaN());
    transforms[turn]();
    std::ranges::sort(times[turn]);
    results.push_back({times[turn][kRounds / 2], relative_error(output, expected)});
  }
  return {.ours = results.front(), .peers = {results.begin() + 1, results.end()}};
}

void benchmark(Arguments arguments) {
  const Request request = parse_request(arguments);
  const Device device("cpu", {.threads = 1});
  PeerTable::Options options{.hardware = "one core of " + device.name(), .unit = "us"};
  std::vector<Contestant> contestants{{"bandwright", std::bind_front(plan_ours, device)}};
  for (const Contestant& peer : find_peers(request, options.notes)) {
    contestants.push_back(peer);
    options.peers.push_back(peer.name);
  }

  PeerTable table(options);
  for (const std::size_t length : request.lengths)
    table.add(std::to_string(length), [&] { return measure(contestants, length); });
  table.finish();
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
