#include "files/resampling.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

#include "bandwright/error.h"
#include "files/coefficients.h"
#include "files/samples.h"

namespace bandwright::internal {
namespace {

constexpr double kTwoPi = 2 * std::numbers::pi;
constexpr std::array<std::pair<int, int>, 7> kRates = {{{48000, 96000},
                                                        {96000, 48000},
                                                        {44100, 48000},
                                                        {48000, 44100},
                                                        {192000, 44100},
                                                        {8000, 44100},
                                                        {44101, 48000}}};

/// A tone of 1 kHz on the left, and silence on the right.
class ToneSource final : public Source {
 public:
  ToneSource(int rate, Index frames, bool tells_length)
      : shape_{.channels = 2, .rate = rate, .format = SampleFormat::f64}, samples_(2 * frames) {
    if (tells_length) shape_.frames = frames;
    for (Index frame = 0; frame < frames; ++frame) samples_[2 * frame] = at(frame, rate);
    unread_ = std::as_bytes(std::span(samples_));
  }

  static double at(Index frame, int rate) {
    return std::cos(kTwoPi * 1000 * static_cast<double>(frame) / rate);
  }

  [[nodiscard]] const StreamShape& shape() const override { return shape_; }
  Index read(std::span<std::byte> frames) override {
    return static_cast<Index>(take_bytes(unread_, frames)) / shape_.frame_bytes();
  }

 private:
  StreamShape shape_;
  std::vector<double> samples_;
  std::span<const std::byte> unread_;
};

std::vector<double> drain(Source& source, Index frames_a_read) {
  std::vector<double> samples;
  std::vector<double> piece(2 * frames_a_read);
  for (Index count = frames_a_read; count == frames_a_read;) {
    count = source.read(std::as_writable_bytes(std::span(piece)));
    samples.insert(samples.end(), piece.begin(), piece.begin() + 2 * count);
  }
  return samples;
}

std::unique_ptr<Source> resampled_tone(int from, int to, Index frames, bool tells_length = true) {
  return resample(std::make_unique<ToneSource>(from, frames, tells_length), to, Precision::float64);
}

std::complex<double> response_at(double hertz, const Fir& taps, int rate, Index lead = 0) {
  std::complex<double> sum = 0;
  for (Index tap = 0; tap < std::ssize(taps); ++tap) {
    sum += taps[tap] * std::polar(1.0, -kTwoPi * hertz * static_cast<double>(tap - lead) / rate);
  }
  return sum;
}

TEST(Resampling, KeepsTheLevelAndPhaseOfATone) {
  for (const auto& [from, to] : kRates) {
    const std::vector<double> samples = drain(*resampled_tone(from, to, from), 1000);
    ASSERT_EQ(std::ssize(samples), 2 * to);
    double error = 0;
    for (Index frame = to / 10; frame < to - to / 10; ++frame) {
      error = std::max(error, std::abs(samples[2 * frame] - ToneSource::at(frame, to)));
      ASSERT_EQ(samples[2 * frame + 1], 0);
    }
    EXPECT_LT(error, 1e-8) << from << " to " << to;
  }
}

TEST(Resampling, GivesTheFramesThatItPromises) {
  for (const auto& [from, to] : kRates) {
    for (const Index frames : {1, 2, 100, 8191, 8192, 8193}) {
      const Index expected = std::max<Index>(1, std::llround(static_cast<double>(frames) * to / from));
      const auto source = resampled_tone(from, to, frames);
      EXPECT_EQ(source->shape().frames, expected);
      EXPECT_EQ(std::ssize(drain(*source, 777)), 2 * expected);
    }
  }
}

TEST(Resampling, DependsNeitherOnTheSizeOfReadsNorOnKnowingTheLength) {
  const auto unknown = resampled_tone(44100, 48000, 20000, false);
  EXPECT_EQ(unknown->shape().frames, std::nullopt);
  EXPECT_EQ(drain(*unknown, 1), drain(*resampled_tone(44100, 48000, 20000), 100000));
}

TEST(Resampling, KeepsTheResponseOfFiltersThatBeginAndEndAbruptly) {
  const std::vector<Fir> original = {{1, 0.5, -0.25, 0.75}, {0, 0, 0, 0}, {0, 0, 0, 1e-3}};
  for (const auto& [from, to] : kRates) {
    std::vector<Fir> filters = original;
    const Index lead = resample_filters(filters, from, to);
    for (std::size_t channel = 0; channel < filters.size(); ++channel) {
      EXPECT_EQ(filters[channel].size(), filters[0].size());
      for (const double share : {0.0, 0.01, 0.5, 0.95}) {
        const double hertz = share * std::min(from, to) / 2;
        const auto error =
            response_at(hertz, filters[channel], to, lead) - response_at(hertz, original[channel], from);
        EXPECT_LT(std::abs(error), 1e-7) << from << " to " << to << " at " << hertz;
      }
    }
  }
}

TEST(Resampling, AddsNoTapsToAFilterWithQuietEnds) {
  std::vector<Fir> filters = {Fir(2000)};
  filters[0][1000] = 1;
  EXPECT_EQ(resample_filters(filters, 48000, 96000), 0);
  EXPECT_EQ(filters[0].size(), 4000);
  EXPECT_EQ(std::ranges::max_element(filters[0]) - filters[0].begin(), 2000);
}

TEST(Resampling, RefusesRatesAndLengthsThatWouldExhaustTheMemory) {
  Coefficients slow{.channels = {{1}}, .rate = 1};
  EXPECT_THROW(change_rate(slow, 48000), Error);
  Coefficients long_one{.channels = {Fir(1 << 20)}, .rate = 1000};
  EXPECT_THROW(change_rate(long_one, 192000), Error);
}

}  // namespace
}  // namespace bandwright::internal
