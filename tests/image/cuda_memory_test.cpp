// The caller's own CUDA memory and stream. Built only where the toolkit is.
#include <cuda_runtime_api.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "bandwright/image_filter.h"
#include "image/expectation.h"

namespace bandwright::internal::testing {
namespace {

constexpr std::size_t kPlanes = 3, kHeight = 120, kWidth = 256, kCount = kPlanes * kHeight * kWidth;

class ImageCudaMemory : public ::testing::Test {
 protected:
  void SetUp() override {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) GTEST_SKIP() << "there is no CUDA device";
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), cudaSuccess);
  }

  void TearDown() override {
    if (stream_ != nullptr) cudaStreamDestroy(stream_);
  }

  /// With room for a picture that begins a little way in.
  static std::shared_ptr<std::uint8_t> allocate() {
    void* memory = nullptr;
    EXPECT_EQ(cudaMalloc(&memory, kCount + 16), cudaSuccess);
    return {static_cast<std::uint8_t*>(memory), cudaFree};
  }

  static View<std::uint8_t> on_device(std::uint8_t* data) {
    return dense(data, {kPlanes, kHeight, kWidth}, Location::device);
  }

  /// Nothing waits between the copy to `from`, the filter, and the copy from `to`. Both filters are
  /// symmetric, so views that are turned around in the same way leave the same bytes.
  void check(std::uint8_t* from, std::uint8_t* to, const View<std::uint8_t>& input,
             const View<std::uint8_t>& output) const {
    const bandwright::Device device("cuda");
    const ImageOptions options{.cuda_stream = stream_};
    constexpr Sobel kSobel{.scale = 0.25};
    const std::pair<Operation, ImageFilter> filters[] = {
        {lowpass(0.125), {device, {kHeight, kWidth}, Mask::lowpass(0.125), options}},
        {kSobel, {device, {kHeight, kWidth}, kSobel, options}}};
    for (const auto& [operation, filter] : filters) {
      const ImageProblem problem = problem_of({{kPlanes, kHeight, kWidth}, operation, {}, PixelType::u8});
      for (unsigned seed = 0; seed < 3; ++seed) {
        const Picture picture = random_picture(problem, seed);
        std::vector<std::uint8_t> pixels(picture.values.begin(), picture.values.end());
        cudaMemcpyAsync(from, pixels.data(), kCount, cudaMemcpyHostToDevice, stream_);
        filter.apply(input, output);
        cudaMemcpyAsync(pixels.data(), to, kCount, cudaMemcpyDeviceToHost, stream_);
        EXPECT_EQ(cudaStreamSynchronize(stream_), cudaSuccess);
        const Picture result{picture.lengths, {pixels.begin(), pixels.end()}};
        EXPECT_TRUE(Expectation(problem, picture, Periods{}).is_met_by(result));
      }
    }
  }

 private:
  cudaStream_t stream_ = nullptr;
};

TEST_F(ImageCudaMemory, OutOfPlaceOnTheCallersStream) {
  const auto from = allocate(), to = allocate();
  check(from.get(), to.get(), on_device(from.get()), on_device(to.get()));
}

TEST_F(ImageCudaMemory, AtOddAddresses) {
  const auto from = allocate(), to = allocate();
  check(from.get() + 1, to.get() + 3, on_device(from.get() + 1), on_device(to.get() + 3));
}

TEST_F(ImageCudaMemory, InPlaceWithEveryAxisBackwards) {
  const auto data = allocate();
  const View<std::uint8_t> backwards(data.get() + kCount - 1, {kPlanes, kHeight, kWidth},
                                     {-std::ptrdiff_t{kHeight * kWidth}, -std::ptrdiff_t{kWidth}, -1},
                                     Location::device);
  check(data.get(), data.get(), backwards, backwards);
}

TEST_F(ImageCudaMemory, HostMemoryPassedOffAsTheDevicesIsAnError) {
  const ImageFilter filter(bandwright::Device("cuda"), {kHeight, kWidth}, Mask::lowpass(0.125));
  std::vector<std::uint8_t> host(kCount);
  const auto to = allocate();
  EXPECT_THROW(filter.apply(on_device(host.data()), on_device(to.get())), Error);
}

}  // namespace
}  // namespace bandwright::internal::testing
