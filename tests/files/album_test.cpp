#include "files/album.h"

#include <array>

#include "files/resampling.h"
#include "files/sound_file.h"
#include "support.h"

namespace bandwright::internal {
namespace {

std::vector<double> drain(Source& source) {
  std::vector<double> samples(source.shape().frames.value_or(0) * source.shape().channels);
  EXPECT_EQ(source.read(std::as_writable_bytes(std::span(samples))), source.shape().frames);
  return samples;
}

class AlbumOfNoise : public InFolder, public ::testing::WithParamInterface<int> {
 protected:
  static constexpr std::array<Index, 5> kCuts = {0, 9001, 9003, 9100, 20000};

  AlbumOfNoise() {
    const Sound whole = noise(1, SampleFormat::s16, kCuts.back());
    write_sound(at("whole.wav"), whole);
    for (std::size_t track = 0; track + 1 < kCuts.size(); ++track) {
      const Index frames = kCuts.at(track + 1) - kCuts.at(track);
      Sound part{whole.shape, whole.bytes.substr(2 * kCuts.at(track), 2 * frames)};
      part.shape.frames = frames;
      const Path path = at(std::to_string(track) + ".wav");
      write_sound(path, part);
      album_.add(path, open_sound(path)->shape(), frames);
    }
  }

  Album album_;
};

TEST_P(AlbumOfNoise, ExcerptsAreCutFromOneTimeLineAtAnyRate) {
  const int rate = GetParam() * open_sound(at("whole.wav"))->shape().rate / 147;
  const std::vector<double> whole =
      GetParam() == 147 ? read_sound(at("whole.wav")).values()
                        : drain(*resample(open_sound(at("whole.wav")), rate, Precision::float64));
  constexpr Margins kWanted{.before = 500, .after = 200};
  Index first = 0;
  for (std::size_t track = 0; track + 1 < kCuts.size(); ++track) {
    const Excerpt excerpt = album_.excerpt(track, kWanted, rate, Precision::float64);
    const std::vector<double> samples = drain(*excerpt.source);
    const Index frames = album_.frames_of(track, rate);
    ASSERT_GE(excerpt.margins.before, std::min(first, kWanted.before));
    ASSERT_EQ(std::ssize(samples), excerpt.margins.before + frames + kWanted.after);
    const Index end = first + frames + kWanted.after;
    for (Index frame = std::max<Index>(0, first - kWanted.before); frame < end; ++frame)
      ASSERT_NEAR(samples[frame - first + excerpt.margins.before],
                  frame < std::ssize(whole) ? whole[frame] : 0, 1e-9)
          << track << ", " << frame;
    first += frames;
  }
  EXPECT_EQ(first, std::ssize(whole));
}

TEST_P(AlbumOfNoise, ATrackThatChangedFailsEveryExcerptThatReachesIt) {
  const int rate = GetParam() * open_sound(at("whole.wav"))->shape().rate / 147;
  write_sound(at("1.wav"), noise(1, SampleFormat::s16, 7));
  const auto read = [&](std::size_t track) {
    drain(*album_.excerpt(track, {.before = 500, .after = 200}, rate, Precision::float64).source);
  };
  for (const std::size_t track : {0, 1, 2})
    EXPECT_THAT(error_of([&] { read(track); }), HasSubstr("1.wav: it changed"));
}

// The new rate, in 147ths of the old.
INSTANTIATE_TEST_SUITE_P(Rates, AlbumOfNoise, ::testing::Values(147, 160, 640, 70));

}  // namespace
}  // namespace bandwright::internal
