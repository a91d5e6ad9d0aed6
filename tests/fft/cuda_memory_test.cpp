// The caller's own CUDA memory and stream. Built only where the toolkit is.
#include <cuda_runtime_api.h>

#include <memory>
#include <vector>

#include "bandwright/fft.h"
#include "fft/problems.h"

namespace bandwright::internal::testing {
namespace {

using Complex = std::complex<float>;

// Too long for one pass, so that scratch memory is used too.
constexpr std::size_t kRows = 5, kLength = 48000, kCount = kRows * kLength;
constexpr std::size_t kBytes = kCount * sizeof(Complex);

class FftCudaMemory : public ::testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) GTEST_SKIP() << "there is no CUDA device";
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), cudaSuccess);
  }

  void TearDown() override {
    if (stream_ != nullptr) cudaStreamDestroy(stream_);
  }

  static std::shared_ptr<Complex> allocate() {
    void* memory = nullptr;
    EXPECT_EQ(cudaMalloc(&memory, kBytes), cudaSuccess);
    return {static_cast<Complex*>(memory), cudaFree};
  }

  static View<Complex> on_device(Complex* data) { return dense(data, {kRows, kLength}, Location::device); }

  /// Nothing waits between the copy to `from`, the transform, and the copy from `to`.
  void check(Complex* from, Complex* to, const View<Complex>& input, const View<Complex>& output) const {
    const Fft<float> fft(bandwright::Device("cuda"),
                         {.shape = {kRows, kLength}, .axes = {1}, .cuda_stream = stream_});
    const auto on_stream = [&](Array array) {
      std::vector<Complex> values(array.values.begin(), array.values.end());
      cudaMemcpyAsync(from, values.data(), kBytes, cudaMemcpyHostToDevice, stream_);
      fft.forward(input, output);
      cudaMemcpyAsync(values.data(), to, kBytes, cudaMemcpyDeviceToHost, stream_);
      EXPECT_EQ(cudaStreamSynchronize(stream_), cudaSuccess);
      array.values.assign(values.begin(), values.end());
      return array;
    };
    const FftProblem problem = problem_of({{kRows, kLength}});
    PooledError error;
    for (unsigned seed = 0; seed < 3; ++seed) {
      const Array signal = random_input(problem, seed);
      error.add(on_stream(signal), exact_transform(problem.shape, false, signal));
    }
    EXPECT_TRUE(error.is_within(error_bound(problem.shape)));
  }

 private:
  cudaStream_t stream_ = nullptr;
};

TEST_F(FftCudaMemory, OutOfPlaceOnTheCallersStream) {
  const auto from = allocate(), to = allocate();
  check(from.get(), to.get(), on_device(from.get()), on_device(to.get()));
}

TEST_F(FftCudaMemory, InPlaceWithTheRowsBackwards) {
  const auto data = allocate();
  const View<Complex> rows(data.get() + kCount - kLength, {kRows, kLength}, {-std::ptrdiff_t{kLength}, 1},
                           Location::device);
  check(data.get(), data.get(), rows, rows);
}

TEST_F(FftCudaMemory, HostMemoryPassedOffAsTheDevicesIsAnError) {
  const Fft<float> fft(bandwright::Device("cuda"), {.shape = {kRows, kLength}});
  std::vector<Complex> host(kCount);
  const auto to = allocate();
  EXPECT_THROW(fft.forward(on_device(host.data()), on_device(to.get())), Error);
}

}  // namespace
}  // namespace bandwright::internal::testing
