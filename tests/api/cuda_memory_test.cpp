// The caller's own CUDA memory and stream. Built only where the toolkit is.
#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "bandwright/bandwright.h"

namespace bandwright {
namespace {

constexpr std::size_t kFrames = 300000;

class CudaMemory : public ::testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) GTEST_SKIP() << "there is no CUDA device";
    for (std::size_t i = 0; i < input_.size(); ++i)
      input_[i] = static_cast<float>(i * i % 1009) / 1009 - 0.5F;
  }

  static std::shared_ptr<float> allocate(std::size_t count) {
    void* memory = nullptr;
    EXPECT_EQ(cudaMalloc(&memory, count * sizeof(float)), cudaSuccess);
    return {static_cast<float*>(memory), cudaFree};
  }

  std::vector<Fir> ways_ = design_crossover({.rate = 44100, .splits = {800}});
  std::vector<float> input_ = std::vector<float>(2 * kFrames);
};

TEST_F(CudaMemory, OnTheCallersStreamGivesWhatHostMemoryGives) {
  const Device gpu("cuda");
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  const auto from = allocate(2 * kFrames);
  const auto to = allocate(4 * kFrames);
  for (const auto layout : {planar<float>, interleaved<float>}) {
    std::vector<float> expected(4 * kFrames);
    std::vector<float> output(4 * kFrames);
    Convolver(gpu, ways_, {.channels = 2})
        .convolve(layout(input_.data(), 2, kFrames, Location::host),
                  layout(expected.data(), 4, kFrames, Location::host));

    Convolver convolver(gpu, ways_, {.channels = 2, .cuda_stream = stream});
    cudaMemcpyAsync(from.get(), input_.data(), input_.size() * sizeof(float), cudaMemcpyHostToDevice, stream);
    convolver.convolve(layout(from.get(), 2, kFrames, Location::device),
                       layout(to.get(), 4, kFrames, Location::device));
    cudaMemcpyAsync(output.data(), to.get(), output.size() * sizeof(float), cudaMemcpyDeviceToHost, stream);
    ASSERT_EQ(cudaStreamSynchronize(stream), cudaSuccess);
    EXPECT_TRUE(output == expected);
    EXPECT_NE(output[10001], 0);
  }
  cudaStreamDestroy(stream);
}

TEST_F(CudaMemory, HostMemoryPassedOffAsTheDevicesIsAnError) {
  Convolver convolver(Device("cuda"), ways_);
  const auto to = allocate(2 * kFrames);
  EXPECT_THROW(convolver.process(planar(input_.data(), 1, kFrames, Location::device),
                                 planar(to.get(), 2, kFrames, Location::device)),
               Error);
}

}  // namespace
}  // namespace bandwright
