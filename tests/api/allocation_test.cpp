// Holds the Convolver to its promise to allocate nothing after construction.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>
#include <vector>

#include "bandwright/bandwright.h"

namespace {

std::atomic<long> allocations = 0;

}  // namespace

// The engine's own large blocks count as well, since each has a shared pointer.
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(bytes + 1);
}

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  void* memory = operator new(bytes, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace bandwright {
namespace {

TEST(Convolver, AllocatesNothingAfterConstruction) {
  constexpr std::size_t kFrames = 300000;
  const std::vector<float> input(2 * kFrames, 0.5F);
  std::vector<float> output(4 * kFrames);
  for (const std::size_t block : {0, 256}) {
    const long at_first = allocations;
    Convolver convolver(Device("cpu", {.threads = 2}), {Fir(3000, 1e-3), {1}},
                        {.channels = 2, .block = block});
    const long constructed = allocations;
    convolver.process(interleaved(input.data(), 2, 100), interleaved(output.data(), 4, 100));
    convolver.process(planar(input.data(), 2, kFrames), interleaved(output.data(), 4, kFrames));
    convolver.flush(planar(output.data(), 4, kFrames));
    convolver.convolve(planar(input.data(), 2, kFrames), planar(output.data(), 4, kFrames));
    EXPECT_EQ(allocations, constructed);
    EXPECT_GT(constructed, at_first);
    EXPECT_NEAR(output[5000], 1.5, 1e-5);
  }
}

}  // namespace
}  // namespace bandwright
