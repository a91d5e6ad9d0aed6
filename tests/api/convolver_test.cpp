// The public interface, as a program would use it.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <thread>

#include "bandwright/bandwright.h"

namespace bandwright {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::ThrowsMessage;

std::vector<float> wave(std::size_t count) {
  std::vector<float> samples(count);
  for (std::size_t i = 0; i < count; ++i)
    samples[i] = static_cast<float>(std::sin(1e-4 * static_cast<double>(i * i)));
  return samples;
}

std::vector<Fir> three_ways() {
  return design_crossover({.rate = 44100, .splits = {800, 4000}, .taps = 1024});
}

std::vector<float> split(const Device& device, const std::vector<float>& mono) {
  std::vector<float> ways(3 * mono.size());
  Convolver(device, three_ways())
      .convolve(planar(mono.data(), 1, mono.size()), planar(ways.data(), 3, mono.size()));
  return ways;
}

TEST(Convolver, WaysSumToADelay) {
  const std::vector<float> input = wave(20000);
  const std::vector<float> ways = split(Device("cpu"), input);
  for (std::size_t frame = 511; frame < input.size(); ++frame) {
    ASSERT_NEAR(ways[frame] + ways[20000 + frame] + ways[40000 + frame], input[frame - 511], 2e-6);
  }
}

TEST(Convolver, StreamsWithTheLatencyAskedFor) {
  Convolver convolver(Device(), {{1, 0.5, 0.25}}, {.block = 2});
  ASSERT_EQ(convolver.latency(), 2);
  ASSERT_EQ(convolver.tail(), 2);
  for (int stream = 0; stream < 2; ++stream) {
    const std::array<float, 3> input = {1, 0, 2};
    std::array<float, 9> output{};
    convolver.process(planar(input.data(), 1, 3), planar(output.data(), 1, 3));
    EXPECT_EQ(convolver.flush(planar(&output[3], 1, 1)), 1);
    EXPECT_EQ(convolver.flush(planar(&output[4], 1, 5)), 3);
    EXPECT_EQ(convolver.flush(planar(&output[7], 1, 2)), 0);
    EXPECT_THAT(output, Pointwise(FloatNear(1e-6F), std::array<float, 9>{0, 0, 1, 0.5, 2.25, 1, 0.5, 0, 0}));
  }
}

TEST(Convolver, ResetForgetsTheStream) {
  Convolver convolver(Device(), {Fir(3000, 1.0)}, {.block = 64});
  std::vector<float> samples = wave(5000);
  convolver.process(planar(samples.data(), 1, 5000), planar(samples.data(), 1, 5000));
  convolver.reset();
  std::ranges::fill(samples, 0);
  convolver.process(planar(samples.data(), 1, 5000), planar(samples.data(), 1, 5000));
  EXPECT_THAT(samples, ::testing::Each(0));
}

TEST(Convolver, TakesAnyStridesAndEitherType) {
  Convolver convolver(Device(), {Fir{0, 2}}, {.channels = 2});
  const std::array<double, 9> input = {1, 4, -1, 2, 5, -1, 3, 6, -1};
  std::array<double, 8> output{};
  convolver.convolve(View(input.data(), {2, 3}, {1, 3}), View(&output[7], {2, 4}, {-4, -1}));
  EXPECT_THAT(output, ElementsAre(12, 10, 8, 0, 6, 4, 2, 0));
}

TEST(Convolver, WorksInPlace) {
  const std::vector<float> input = wave(900000);
  std::vector<float> apart(input.size());
  std::vector<float> same = input;
  Convolver convolver(Device(), {three_ways()[1]}, {.channels = 2});
  convolver.convolve(planar(input.data(), 2, 450000), planar(apart.data(), 2, 450000));
  convolver.convolve(planar(same.data(), 2, 450000), planar(same.data(), 2, 450000));
  EXPECT_TRUE(same == apart);
}

TEST(Convolver, TakesDisjointChannelsOfOneBuffer) {
  constexpr std::size_t kFrames = 50000;
  struct Layout {
    std::size_t output_start;
    std::ptrdiff_t line_stride;
    std::ptrdiff_t frame_stride;
  };
  // Interleaved pairs, alternate channels of an odd count, and alternate planes.
  for (const Layout& layout : {Layout{2, 1, 4}, Layout{1, 2, 5}, Layout{kFrames, 2 * kFrames, 1}}) {
    const auto pair_at = [&](float* start) {
      return View(start, {2, kFrames}, {layout.line_stride, layout.frame_stride});
    };
    const std::vector<float> original = wave(5 * kFrames);
    std::vector<float> source = original;
    std::vector<float> apart = original;
    std::vector<float> together = original;
    Convolver convolver(Device(), {Fir{1, 0.5, 0.25}}, {.channels = 2, .block = 64});
    convolver.process(pair_at(source.data()), pair_at(&apart[layout.output_start]));
    convolver.reset();
    convolver.process(pair_at(together.data()), pair_at(&together[layout.output_start]));
    EXPECT_TRUE(together == apart);
    convolver.convolve(pair_at(source.data()), pair_at(&apart[layout.output_start]));
    convolver.convolve(pair_at(together.data()), pair_at(&together[layout.output_start]));
    EXPECT_TRUE(together == apart);
  }
}

TEST(Convolver, OutlivesItsDeviceAndMoves) {
  Convolver first(Device("cpu"), {Fir{0.25}});
  Convolver second = std::move(first);
  float sample = 0.5;
  second.process(planar(&sample, 1, 1), planar(&sample, 1, 1));
  EXPECT_EQ(sample, 0.125);
}

TEST(Convolver, RefusesFiltersThatMakeNoSense) {
  const Device cpu;
  const auto refuses = [&](const FirMatrix& matrix, const char* cause) {
    EXPECT_THAT([&] { Convolver(cpu, matrix).reset(); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refuses({}, "inputs");
  refuses({1, 1, {{}}, {}}, "no taps");
  refuses({1, 1, {{1, NAN}}, {}}, "tap 1 of filter 0");
  refuses({1, 1, {{1}}, {{.input = 1}}}, "input 1");
  refuses({1, 1, {{1}}, {{.output = 2}}}, "output 2");
  refuses({1, 1, {{1}}, {{.filter = 3}}}, "filter 3");
  refuses({1, 1, {{1}}, {{.gain = INFINITY}}}, "gain");
  refuses({1, 1, {{1}}, {{.delay = ~std::size_t{0}}}}, "limit");
}

TEST(Convolver, RefusesArraysThatDoNotFit) {
  Convolver convolver(Device(), {Fir{1, 2}}, {.channels = 2});
  std::array<float, 40> memory{};
  float* in = memory.data();
  float* out = &memory[20];
  const auto refuses = [&](const View<float>& input, const View<float>& output, const char* cause) {
    EXPECT_THAT([&] { convolver.process(input, output); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refuses(View(in, {8}, {1}), planar(out, 2, 4), "axes");
  refuses(planar(in, 3, 4), planar(out, 2, 4), "3 channels");
  refuses(planar(in, 2, 4), planar(out, 2, 5), "frames");
  refuses(planar<float>(nullptr, 2, 4), planar(out, 2, 4), "no memory");
  refuses(planar(in, 2, 4), planar(in + 1, 2, 4), "overlap");
  refuses(View(in, {2, 4}, {1, 4}), View(in + 1, {2, 4}, {1, 4}), "overlap");
  refuses(View(in, {2, 4}, {1, 4}), View(in + 3, {2, 4}, {1, 4}), "overlap");
  refuses(View(in, {2, 4}, {1, 4}), View(in + 2, {2, 4}, {1, 6}), "overlap");
  refuses(View(in, {2, 4}, {1, 4}), View(in + 14, {2, 4}, {-1, -4}), "overlap");
  refuses(planar(in, 2, 4), View(out, {2, 4}, {1, 1}), "overlap itself");
}

TEST(Device, ThatIsMissingIsAnError) {
  for (const char* name : {"cuda:99", "opencl:99", "cuda:x", "cpu:1", "gpu", ""}) {
    EXPECT_THAT([&] { return Device(name); }, ThrowsMessage<Error>(HasSubstr(std::string("'") + name + "'")));
  }
}

TEST(ConvolverThreads, ShareOneDevice) {
  const Device cpu("cpu", {.threads = 3});
  const std::vector<float> input = wave(100000);
  const std::vector<float> expected = split(cpu, input);
  std::vector<std::jthread> threads(6);
  for (std::jthread& thread : threads)
    thread = std::jthread([&] { EXPECT_TRUE(split(cpu, input) == expected); });
}

TEST(Convolver, WorksAfterAFork) {
  const Device cpu("cpu", {.threads = 3});
  const std::vector<float> input = wave(100000);
  const std::vector<float> expected = split(cpu, input);
  const pid_t child = fork();
  if (child == 0) _exit(split(cpu, input) == expected ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace bandwright
