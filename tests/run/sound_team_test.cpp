// Sound through the CPU and a GPU together, whose blocks and chunks differ.
#include <gmock/gmock.h>

#include "audio/paths.h"
#include "devices.h"
#include "support/jobs.h"
#include "support/memory_streams.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using enum Member::Need;

constexpr Index kTaps = 300;
constexpr Pretence kOtherBlocks{.chunk_samples = 50000, .has_short_blocks = true};

class TeamStream : public OnEveryGpu {
 protected:
  [[nodiscard]] Streamed run(const Team& team, Index skip = 0, bool tells_length = true) const {
    MemorySource source(input_, SampleFormat::f32, tells_length);
    MemorySink sink;
    TeamProgram program(team, [&](const Limits& limits) {
      return schedule_stream({{ways_}}, Precision::float32, source.shape(), {}, limits);
    });
    Report report = stream(team, program, source, sink, {.skip = skip, .extra = kTaps - 1 - skip});
    return {from_frames(sink.bytes(), 4, SampleFormat::f32), std::move(report)};
  }

  [[nodiscard]] ::testing::AssertionResult is_right(const Signal& output) const {
    return is_convolution(output, ways_, input_, Precision::float32);
  }

  std::shared_ptr<Member> cpu_ = std::make_shared<Member>(open_device("cpu", {.threads = 3}).device);
  FirMatrix ways_ = fan_out({sparse_filter(kTaps, 1), sparse_filter(kTaps, 2)}, 2);
  Signal input_ = noise(2, 200000, Precision::float32);
};

TEST_P(TeamStream, GivesEachSampleAsOneOfTheDevicesWouldAlone) {
  const auto other = std::make_shared<Member>(gpu(kOtherBlocks));
  const Signal by_cpu = run({.members = {cpu_}}).output;
  const Signal by_gpu = run({.members = {other}}).output;
  ASSERT_FALSE(by_cpu == by_gpu);
  for (const Index skip : {0, 149}) {
    const auto [output, report] = run({.members = {other, cpu_}}, skip, skip == 0);
    ASSERT_EQ(output.frames, by_cpu.frames - skip);
    Index strangers = 0;
    for (Index channel = 0; channel < output.channels; ++channel) {
      for (Index frame = 0; frame < output.frames; ++frame) {
        const double sample = output.at(channel, frame);
        if (sample != by_cpu.at(channel, frame + skip) && sample != by_gpu.at(channel, frame + skip))
          ++strangers;
      }
    }
    EXPECT_EQ(strangers, 0);
    EXPECT_GT(report.devices[0].work, 0);
    EXPECT_GT(report.devices[1].work, 0);
    EXPECT_EQ(report.devices[0].work + report.devices[1].work, std::ssize(output.samples));
  }
  EXPECT_TRUE(is_right(by_gpu));
}

TEST_P(TeamStream, LosesNothingWithItsGpu) {
  for (const Index downloads : {0, 1, 9, 14}) {
    Pretence doomed = kOtherBlocks;
    doomed.downloads = downloads;
    const Team team{.members = {std::make_shared<Member>(gpu(doomed), dispensable)}, .standby = cpu_};
    const auto [output, report] = run(team);
    EXPECT_TRUE(is_right(output)) << downloads;
    EXPECT_EQ(report.devices.back().id, "cpu");
    EXPECT_LT(std::ranges::max(report.peaks), 5) << "the rubbish was metered";
    EXPECT_THAT(team.members[0]->failure().value_or(""), HasSubstr("it is lost"));
  }
}

TEST_P(TeamStream, GoesToTheCpuIfTheGpuIsOutOfMemory) {
  Pretence small = kOtherBlocks;
  small.memory_bytes = 100000;
  const Team team{.members = {std::make_shared<Member>(gpu(small), dispensable)}, .standby = cpu_};
  EXPECT_TRUE(is_right(run(team).output));
  EXPECT_THAT(team.members[0]->failure().value_or(""), HasSubstr("of memory, but pretend:0 has"));
}

TEST_P(TeamStream, FailsWithAGpuThatWasNamed) {
  Pretence doomed = kOtherBlocks;
  doomed.downloads = 1;
  const Team team{.members = {cpu_, std::make_shared<Member>(gpu(doomed))}};
  EXPECT_THAT([&] { return run(team); }, ThrowsMessage<Error>(HasSubstr("it is lost")));
}

TEST_P(TeamStream, TakesMoreSoundThanTheGpuHoldsThroughAFewBuffers) {
  Pretence small = kOtherBlocks;
  small.chunk_samples = 10000;
  small.memory_bytes = 2 << 20;
  const auto device = gpu(small);
  EXPECT_TRUE(is_right(run({.members = {std::make_shared<Member>(device)}}).output));
  EXPECT_GT(device->bytes_downloaded(), small.memory_bytes);
  EXPECT_LE(device->stagings_borrowed(), 12);
}

INSTANTIATE_ON_EVERY_GPU(TeamStream);

}  // namespace
}  // namespace bandwright::internal::testing
