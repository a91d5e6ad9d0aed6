// The callback, called by hand. Every call is held to the promise not to allocate, lock or wait.
#include <gmock/gmock.h>

#include <chrono>
#include <cmath>
#include <mutex>
#include <thread>

#include "audio/paths.h"
#include "audio/streaming_convolver.h"
#include "live/relay.h"
#include "run/registry.h"
#include "support/allocation_count.h"
#include "support/signals.h"
#include "wait_count.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr Index kBlock = 64;
constexpr int kRate = 1000;

/// The allocations, locks and waits that it takes.
template <class Work>
long hazards_of(const Work& work) {
  const long before = allocation_count() + wait_count();
  work();
  return allocation_count() + wait_count() - before;
}

/// Mono floats each way.
class Rig {
 public:
  Rig(const Chain& chain, const RelayOptions& options, const Encoding& encoding = {})
      : chain_(*cpu_, chain, {.output = encoding, .block = kBlock}), relay_(chain_, options) {}

  Relay& relay() { return relay_; }
  const Report& report() { return chain_.report(); }

  void push(float level, Index frames) {
    const std::vector<float> samples(frames, level);
    relay_.input().push(reinterpret_cast<const std::byte*>(samples.data()), frames);
  }

  /// Returns what is played for that many blocks of one level.
  std::vector<float> call(Index blocks, float level = 0, bool follows_gap = false) {
    const std::vector<float> recorded(kBlock, level);
    std::vector<float> played(blocks * kBlock, NAN);
    for (Index block = 0; block < blocks; ++block) {
      const CardBlock frames{reinterpret_cast<const std::byte*>(recorded.data()),
                             reinterpret_cast<std::byte*>(&played[block * kBlock]), follows_gap};
      EXPECT_EQ(hazards_of([&] { relay_.exchange(frames); }), 0);
    }
    return played;
  }

 private:
  std::shared_ptr<Device> cpu_ = open_device("cpu").device;
  LiveChain chain_;
  Relay relay_;
};

Chain chain_of(const Fir& filter, const std::vector<Shaper>& shapers = {}) {
  return {{fan_out({filter}, 1), shapers}};
}

TEST(Hazards, AreCounted) {
  std::mutex mutex;
  std::vector<int> numbers;
  EXPECT_EQ(hazards_of([&] { numbers.resize(3); }), 1);
  EXPECT_EQ(hazards_of([&] { const std::scoped_lock lock(mutex); }), 1);
  EXPECT_GT(hazards_of([] { std::this_thread::sleep_for(std::chrono::microseconds(1)); }), 0);
  // With a long block, the convolver wakes its other threads.
  StreamingConvolver shared(open_device("cpu", {.threads = 2}).device, fan_out({random_filter(300, 1)}, 1),
                            Precision::float32, 0, std::nullopt);
  std::vector<float> samples(200000);
  const CallerLines lines{.data = samples.data(), .lines = 1, .frames = {0, std::ssize(samples)}};
  EXPECT_GT(hazards_of([&] { shared.process(lines, lines); }), 0);
}

TEST(Hazards, AreNoneInTheLibrarysConvolverWithAShortBlock) {
  for (const Index block : {256, 16384}) {
    StreamingConvolver convolver(open_device("cpu", {.threads = 2}).device,
                                 fan_out({random_filter(65536, 1)}, 1), Precision::float32, block,
                                 std::nullopt);
    std::vector<float> samples(200000, 0.5);
    const CallerLines lines{.data = samples.data(), .lines = 1, .frames = {0, std::ssize(samples)}};
    EXPECT_EQ(hazards_of([&] { convolver.process(lines, lines); }), 0);
    EXPECT_NE(samples.back(), 0.5);
  }
}

TEST(Relay, NeverAllocatesLocksOrWaitsFromItsFirstCallToItsLast) {
  const Link link{fan_out({random_filter(20000, 1)}, 1),
                  {{Shaper::Kind::soft_limit}, {Shaper::Kind::dither, 0, 0x1p-15}}};
  for (const auto& [records, plays] : {std::pair{true, true}, {true, false}, {false, true}}) {
    Rig rig({link, link}, {.rate = kRate, .records = records, .plays = plays, .extra = 200},
            {.clip = Clip::soft});
    if (!records) rig.push(0.5, 3000);
    rig.call(600, 0.5);
    rig.relay().interrupt();
    rig.call(10);
    EXPECT_GT(rig.report().peaks[0], 0.01);
    EXPECT_TRUE(rig.relay().frames_after_end());
  }
}

TEST(Relay, CountsAGapInTheInputOnceAndLosesNoFrame) {
  Rig rig(chain_of({1}), {.rate = kRate, .plays = true});
  EXPECT_THAT(rig.call(5), Each(0));
  rig.push(0.25, 5 * kBlock + 10);
  EXPECT_THAT(rig.call(5), Each(0.25));
  EXPECT_EQ(rig.relay().underruns().total(), 0);

  EXPECT_THAT(rig.call(3), Each(0));
  rig.push(0.25, 2 * kBlock);
  EXPECT_THAT(rig.call(3), Each(0)) << "it should wait for a cushion";
  rig.relay().end_input();
  EXPECT_EQ(std::ranges::count(rig.call(4), 0.25), 2 * kBlock + 10);
  EXPECT_EQ(rig.relay().underruns().file, 1);
  EXPECT_EQ(rig.relay().frames_after_end(), kBlock);
}

TEST(Relay, CountsTheCardsGapsAndThoseOfASlowWriter) {
  Rig rig(chain_of({1}), {.rate = kRate, .records = true});
  rig.call(1);
  rig.call(16, 0, true);  // One gap, on a card whose period is 16 blocks.
  rig.call(1);
  rig.call(1, 0, true);
  rig.call(200);
  EXPECT_EQ(rig.relay().underruns().card, 2);
  EXPECT_EQ(rig.relay().underruns().file, 1);
  EXPECT_EQ(rig.relay().frames_given(), rig.relay().output().held());
}

TEST(Relay, PlaysNothingOfASampleThatIsNotFinite) {
  const std::vector<Shaper> limiter = {{Shaper::Kind::hard_limit}};
  for (const Chain& chain :
       {chain_of({4}), chain_of({4}, limiter), chain_of({4, 4}), chain_of({4, 4}, limiter)}) {
    for (const SampleFormat format : {SampleFormat::f32, SampleFormat::s32}) {
      for (const float bad : {NAN, -INFINITY, 3e38F}) {
        Rig rig(chain, {.rate = kRate, .records = true, .plays = true},
                {.format = format, .clip = Clip::soft});
        EXPECT_NE(rig.call(1, 0.1F).back(), 0);
        EXPECT_THAT(rig.call(1, bad), Each(0));
        EXPECT_THAT(rig.call(3, 0.1F), Each(0));
        EXPECT_TRUE(rig.relay().is_spoilt());
      }
    }
  }
}

TEST(Relay, MetersOnlyWhatItPlays) {
  Rig rig(chain_of({2}), {.rate = kRate, .records = true, .plays = true, .skip = 70}, {.clip = Clip::soft});
  EXPECT_THAT(rig.call(1, 8), Each(0));
  EXPECT_EQ(std::ranges::count(rig.call(1, 0.75), 0), 6);
  EXPECT_THAT(rig.report().peaks, ElementsAre(1.5));
  EXPECT_THAT(rig.report().clipped, ElementsAre(58));
}

TEST(Relay, CutsALongTailShortWhenInterrupted) {
  Rig rig(chain_of(Fir(5000, 1e-3)), {.rate = kRate, .records = true, .plays = true, .extra = 4999});
  rig.call(2, 1);
  rig.relay().interrupt();
  const std::vector<float> tail = rig.call(10, 1);
  EXPECT_NEAR(tail[kRate / 2 - 1], 2 * kBlock * 1e-3, 1e-6);
  EXPECT_THAT(std::vector(tail.begin() + kRate / 2, tail.end()), Each(0));
}

}  // namespace
}  // namespace bandwright::internal::testing
