// Conformance: decoding, and the encode's rounding, clipping, dither and meters.
#include <algorithm>
#include <cmath>

#include "audio/paths.h"
#include "bandwright/error.h"
#include "run/registry.h"
#include "support/jobs.h"
#include "support/memory_streams.h"
#include "support/targets.h"

namespace bandwright::internal::testing {
namespace {

using enum SampleFormat;

class Samples : public OnEveryTarget {
 protected:
  Streamed copy(const Signal& input, const StreamJob& job) {
    return run_stream(*device(), fan_out({{1}}, input.channels), input, job);
  }
};

std::vector<double> in_steps(Signal signal, SampleFormat format) {
  for (double& sample : signal.samples) sample *= full_scale(format);
  return signal.samples;
}

TEST_P(Samples, EveryFormatAndChannelCountPassesUnchanged) {
  for (const SampleFormat format : {s16, s24, s32, f32, f64}) {
    const Precision precision = format == s32 || format == f64 ? Precision::float64 : Precision::float32;
    for (const Index channels : {1, 2, 3, 5, 8, 12, 14, 256, 257}) {
      Signal input = noise(channels, 40000 / channels + 1, Precision::float64);
      input.samples.front() = -1;
      input.samples.back() = 1 - 1 / full_scale(format);
      input = from_frames(to_frames(input, format), channels, format);
      const auto [output, report] =
          copy(input, {.precision = precision, .input_format = format, .encoding = {format}});
      EXPECT_TRUE(output == input) << name_of(format) << ", " << channels << " channels";
      EXPECT_EQ(report.clipped, std::vector<Index>(channels));
    }
  }
}

TEST_P(Samples, RoundToNearestEvenAndSaturate) {
  Signal input{1, 10, {0.49, 0.5, 1.5, -2.5, -2.51, 32767.49, 32767.5, -32768.5, -32768.51, 1e30}};
  for (double& sample : input.samples) sample /= 32768;
  const auto [output, report] = copy(input, {.encoding = {s16}});
  EXPECT_EQ(in_steps(output, s16),
            (std::vector<double>{0, 0, 2, -2, -3, 32767, 32767, -32768, -32768, 32767}));
  EXPECT_EQ(report.clipped.front(), 3);
}

TEST_P(Samples, SinglePrecisionSaturatesAt32Bits) {
  const auto [output, report] = copy({1, 4, {1, -1, 7, -7}}, {.encoding = {s32}});
  EXPECT_EQ(in_steps(output, s32), (std::vector<double>{0x1p31 - 1, -0x1p31, 0x1p31 - 1, -0x1p31}));
  EXPECT_EQ(report.clipped.front(), 3);
}

TEST_P(Samples, SoftClipBendsAndNeverWraps) {
  const auto [output, report] = copy({1, 5, {-0.96, 1, 3, 0.5, -1e20}}, {.encoding = {s24, Clip::soft}});
  const std::vector<double> expected = {-8010981, 8163004, 8388607, 4194304, -8388608};
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(in_steps(output, s24)[i], expected[i], 1);
  EXPECT_EQ(report.clipped.front(), 2);
}

TEST_P(Samples, FloatsAreNotClippedButMetered) {
  const auto [output, report] = copy({2, 2, {3, -4, 0, 0.25}}, {.encoding = {.format = f32, .gain = 2}});
  EXPECT_EQ(output.samples, (std::vector<double>{6, -8, 0, 0.5}));
  EXPECT_EQ(report.peaks, (std::vector<double>{8, 0.5}));
  EXPECT_EQ(report.clipped, (std::vector<Index>{0, 0}));
}

TEST_P(Samples, MetersAddUpOverChunksAndChannels) {
  const Signal input = noise(7, 20000, Precision::float32);
  const Report report = copy(input, {.encoding = {.format = s16, .gain = 2}, .chunk_samples = 30000}).report;
  for (Index channel = 0; channel < input.channels; ++channel) {
    double peak = 0;
    Index clipped = 0;
    for (Index frame = 0; frame < input.frames; ++frame) {
      const double steps = std::nearbyint(input.at(channel, frame) * 65536);
      peak = std::max(peak, std::abs(2 * input.at(channel, frame)));
      if (steps > 32767 || steps < -32768) ++clipped;
    }
    EXPECT_EQ(report.peaks[channel], peak);
    EXPECT_EQ(report.clipped[channel], clipped);
  }
}

TEST_P(Samples, OverflowIsAnError) {
  const Signal input{1, 3000, std::vector<double>(3000, 3e38)};
  EXPECT_THROW(run_stream(*device(), fan_out({{1, 1}}, 1), input, {.encoding = {s16}}), Error);
}

TEST_P(Samples, DitherIsTriangularWhiteAndTheSameEverywhere) {
  constexpr Index kFrames = 100000;
  const Signal input{2, kFrames, std::vector<double>(2 * kFrames, 0.25 / 32768)};
  const Encoding encoding{.format = s16, .dither = Dither::tpdf};
  const Signal output = copy(input, {.encoding = encoding, .chunk_samples = 30000}).output;
  const std::vector<double> steps = in_steps(output, s16);
  const auto mean_of = [&](const auto& value) {
    double sum = 0;
    for (Index i = 1; i < kFrames; ++i) sum += value(i);
    return sum / kFrames;
  };
  const auto error = [&](Index i) { return steps[i] - 0.25; };
  // TPDF dither leaves an error of mean 0 and variance 1/4, whatever the signal.
  EXPECT_NEAR(mean_of(error), 0, 0.007);
  EXPECT_NEAR(mean_of([&](Index i) { return error(i) * error(i); }), 0.25, 0.007);
  EXPECT_NEAR(mean_of([&](Index i) { return error(i) * error(i - 1); }), 0, 0.004);
  EXPECT_NEAR(mean_of([&](Index i) { return error(i) * error(i + kFrames); }), 0, 0.004);

  const auto cpu = open_device("cpu").device;
  EXPECT_TRUE(run_stream(*cpu, fan_out({{1}}, 2), input, {.encoding = encoding}).output == output);
}

INSTANTIATE_ON_EVERY_TARGET(Samples, Conformance);

}  // namespace
}  // namespace bandwright::internal::testing
