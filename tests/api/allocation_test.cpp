// Holds the Convolver to its promise to allocate nothing after construction.
#include <gtest/gtest.h>

#include <vector>

#include "bandwright/bandwright.h"
#include "support/allocation_count.h"

namespace bandwright {
namespace {

using internal::testing::allocation_count;

TEST(Convolver, AllocatesNothingAfterConstruction) {
  constexpr std::size_t kFrames = 300000;
  const std::vector<float> input(2 * kFrames, 0.5F);
  std::vector<float> output(4 * kFrames);
  for (const std::size_t block : {0, 256, 441, 20000}) {
    const long at_first = allocation_count();
    Convolver convolver(Device("cpu", {.threads = 2}), {Fir(3000, 1e-3), {1}},
                        {.channels = 2, .block = block});
    const long constructed = allocation_count();
    convolver.process(interleaved(input.data(), 2, 100), interleaved(output.data(), 4, 100));
    convolver.process(planar(input.data(), 2, kFrames), interleaved(output.data(), 4, kFrames));
    convolver.flush(planar(output.data(), 4, kFrames));
    convolver.convolve(planar(input.data(), 2, kFrames), planar(output.data(), 4, kFrames));
    EXPECT_EQ(allocation_count(), constructed);
    EXPECT_GT(constructed, at_first);
    EXPECT_NEAR(output[5000], 1.5, 1e-5);
  }
}

}  // namespace
}  // namespace bandwright
