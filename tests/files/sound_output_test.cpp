#include <fcntl.h>
#include <sndfile.h>
#include <sys/stat.h>

#include <future>

#include "files/byte_order.h"
#include "files/input_file.h"
#include "files/pcm_header.h"
#include "files/sound_file.h"
#include "files/support.h"

namespace bandwright::internal {
namespace {

using enum SampleFormat;
using SoundOutput = InFolder;
using SlowSoundOutput = InFolder;

/// 68 minutes of 8 x 24 bits at 44.1 kHz.
constexpr StreamShape kPastFourGibibytes{
    .channels = 8, .rate = 44100, .format = s24, .frames = Index{68} * 60 * 44100};

std::uint64_t number_at(const std::string& bytes, std::size_t offset, std::size_t size) {
  return from_little_endian(bytes.substr(offset, size));
}

Sound uncounted(Sound sound) {
  sound.shape.frames.reset();
  return sound;
}

/// What the reader of a pipe gets when `sound` goes to standard output.
std::string piped(const Sound& sound, int pipe_flags = 0) {
  Pipe pipe;
  fcntl(pipe.writing_end.get(), F_SETFL, pipe_flags);
  InputFile reader(path_of(pipe.reading_end));
  auto received = std::async(std::launch::async, [&] { return reader.read(Index{1} << 22); });
  {
    const Redirection output(STDOUT_FILENO, pipe.writing_end);
    pipe.writing_end.close();
    write_sound("-", sound);
  }
  return received.get();
}

void expect_round_trip(const Path& path, const Sound& sound) {
  write_sound(path, sound);
  const Sound theirs = read_by_sndfile(path);
  EXPECT_EQ(theirs.shape.channels, sound.shape.channels);
  EXPECT_EQ(theirs.shape.rate, sound.shape.rate);
  EXPECT_EQ(theirs.values(), sound.values());
  EXPECT_EQ(read_sound(path).bytes, sound.bytes);
}

TEST_F(SoundOutput, EveryTypeAndFormatReadsBackExactly) {
  for (const std::string name : {"a.wav", "b.RF64", "c.W64", "d.aif", "e.Aiff", "f.aifc", "g.FLAC"}) {
    for (const SampleFormat format : {s16, s24, s32, f32, f64}) {
      if (name == "g.FLAC" && bytes_of(format) > 3) continue;
      for (const int channels : {1, 2, 8}) {
        SCOPED_TRACE(::testing::Message() << name << ", " << name_of(format) << " x " << channels);
        expect_round_trip(at(name), noise(channels, format, 4501));
        expect_round_trip(at(name), uncounted(noise(channels, format, 4501)));
      }
    }
  }
}

TEST_F(SoundOutput, TakesUnusualRatesAndManyChannels) {
  Sound sound = noise(2, s24, 100);
  for (const int rate : {1, 65537, 384000}) {
    sound.shape.rate = rate;
    expect_round_trip(at("out.flac"), sound);
    expect_round_trip(at("out.wav"), sound);
    if (rate > 1) expect_round_trip(at("out.aiff"), sound);
  }
  expect_round_trip(at("out.wav"), noise(1024, f64, 3));
}

TEST_F(SoundOutput, WavIsExtensibleBeyondStereoOrSixteenBits) {
  write_sound(at("out.wav"), noise(2, s16, 10));
  EXPECT_EQ(number_at(contents_of(at("out.wav")), 20, 2), 1);
  EXPECT_EQ(contents_of(at("out.wav")).size(), 44 + 40);
  for (const Sound& sound : {noise(3, s16, 10), noise(1, s24, 10), noise(2, f32, 10)}) {
    write_sound(at("out.wav"), sound);
    const std::string bytes = contents_of(at("out.wav"));
    EXPECT_EQ(number_at(bytes, 20, 2), 0xFFFE);
    EXPECT_EQ(number_at(bytes, 40, 4), 0) << "the channel mask";
  }
}

TEST_F(SoundOutput, PadsAnOddSize) {
  for (const Sound& sound : {noise(1, s24, 3), uncounted(noise(1, s24, 3))}) {
    write_sound(at("out.wav"), sound);
    const std::string bytes = contents_of(at("out.wav"));
    EXPECT_EQ(number_at(bytes, 4, 4), bytes.size() - 8);
    EXPECT_EQ(bytes.substr(bytes.find("data")), "data" + little_endian(9, 4) + sound.bytes + '\0');
  }
}

TEST_F(SoundOutput, WavBecomesRf64JustWhereItsSizesOverflow) {
  StreamShape shape{.channels = 1, .rate = 44100, .format = s16};
  const Index header_bytes = std::ssize(pcm_header(PcmType::growable_wav, shape));
  const Index most = (Index{0xFFFFFFFE} + 8 - header_bytes) / 2;
  for (const Index frames : {most, most + 1}) {
    shape.frames = frames;
    const std::string header = pcm_header(PcmType::growable_wav, shape);
    EXPECT_EQ(std::ssize(header), header_bytes);
    EXPECT_THAT(header, StartsWith(frames == most ? "RIFF" : "RF64"));
    std::filesystem::resize_file(put("long.wav", header), header_bytes + 2 * frames);  // A hole.
    EXPECT_EQ(open_sound(at("long.wav"))->shape().frames, frames);
  }
}

TEST_F(SoundOutput, FormatsGiveWayOnlyIfTheyAreDefaults) {
  StreamShape shape{.channels = 8, .rate = 44100, .format = f32};
  EXPECT_EQ(writable_format("out.flac", shape, true), s24);
  EXPECT_EQ(writable_format("out.aiff", shape, true), f32);
  EXPECT_EQ(writable_format("-", shape, false), f32);
  EXPECT_THAT(error_of([&] { writable_format("out.flac", shape, false); }), HasSubstr("--format s24"));
  EXPECT_THAT(error_of([&] { writable_format("out.mp3", shape, true); }),
              AllOf(StartsWith("out.mp3"), HasSubstr(".wav")));
  EXPECT_THAT(error_of([&] { writable_format("out.aiff", kPastFourGibibytes, true); }),
              HasSubstr("at most 4 GiB"));
  shape.channels = 9;
  EXPECT_THAT(error_of([&] { writable_format("out.flac", shape, true); }), HasSubstr("at most 8 channels"));
  shape.channels = 20000;
  EXPECT_THAT(error_of([&] { writable_format("out.wav", shape, true); }),
              HasSubstr("at most 16383 channels"));
}

TEST_F(SoundOutput, StandardOutputStatesItsSizeOnlyIfKnown) {
  const Sound sound = noise(1, s24, 100001);
  write_sound(at("out.wav"), sound);
  EXPECT_EQ(piped(sound), contents_of(at("out.wav")));
  EXPECT_EQ(piped(sound, O_NONBLOCK), contents_of(at("out.wav")));

  const std::string stream = piped(uncounted(sound));
  EXPECT_EQ(number_at(stream, 4, 4), 0xFFFFFFFF);
  EXPECT_EQ(stream.substr(stream.find("data")), "data" + little_endian(-1, 4) + sound.bytes);
  EXPECT_THAT(pcm_header(PcmType::wav, kPastFourGibibytes),
              ::testing::EndsWith("data" + little_endian(-1, 4)));
}

TEST_F(SoundOutput, WritesToFifos) {
  const Sound sound = noise(2, s24, 30000);
  for (const std::string name : {"no_extension", "a.rf64", "b.flac", "c.aiff"}) {
    ASSERT_EQ(mkfifo(at(name).c_str(), 0600), 0);
    auto received = std::async(std::launch::async, [&] { return contents_of(at(name)); });
    write_sound(at(name), name == "c.aiff" ? sound : uncounted(sound));
    EXPECT_EQ(read_sound(put("saved", received.get())).bytes, sound.bytes) << name;
  }
  const std::jthread reader([&] { contents_of(at("c.aiff")); });
  EXPECT_THAT(error_of([&] { write_sound(at("c.aiff"), uncounted(sound)); }),
              HasSubstr("unless its length is known"));
}

TEST_F(SoundOutput, AClosedPipeIsOneError) {
  Pipe pipe;
  pipe.reading_end.close();
  EXPECT_THAT(error_of([&] {
                const Redirection output(STDOUT_FILENO, pipe.writing_end);
                write_sound("-", noise(2, s16, 10));
              }),
              AllOf(StartsWith("standard output"), HasSubstr("closed it")));
}

TEST_F(SoundOutput, AFullDiskKeepsTheOlderFile) {
  for (const std::string name : {"out.wav", "out.flac", "out.aiff", "out.w64"}) {
    const Path path = put(name, "older");
    // FLAC holds the shorter sound back until it finishes.
    for (const Index frames : {1000, 20000}) {
      const std::string message = error_of([&] {
        const FileSizeLimit limit(2000);
        write_sound(path, noise(2, s24, frames));
      });
      EXPECT_THAT(message, AllOf(StartsWith(path.string()), HasSubstr("too large")));
    }
    EXPECT_THAT(listing(), ElementsAre(name));
    EXPECT_EQ(contents_of(path), "older");
    std::filesystem::remove(path);
  }
}

TEST_F(SoundOutput, AnUnfinishedOrMiscountedSinkLeavesNothing) {
  const Sound sound = noise(2, s16, 10000);
  for (const std::string name : {"out.wav", "out.flac"}) {
    create_sound(at(name), sound.shape)->write(as_bytes(sound.bytes));
    EXPECT_THAT(error_of([&] { create_sound(at(name), sound.shape)->finish(); }), HasSubstr("10000 frames"));
  }
  EXPECT_THAT(listing(), IsEmpty());
}

/// Writes the 68 minutes as copies of `second`.
void write_past_four_gibibytes(const Path& path, const Sound& second, bool length_is_known) {
  StreamShape shape = kPastFourGibibytes;
  if (!length_is_known) shape.frames.reset();
  const auto sink = create_sound(path, shape);
  for (int seconds = 0; seconds < 68 * 60; ++seconds) sink->write(as_bytes(second.bytes));
  sink->finish();
}

TEST_F(SlowSoundOutput, WavPastFourGibibytesIsRf64WithTheExactCount) {
  const Sound second = noise(8, s24, 44100);
  for (const bool length_is_known : {true, false}) {
    write_past_four_gibibytes(at("out.wav"), second, length_is_known);
    SF_INFO info{};
    sf_close(sf_open(at("out.wav").c_str(), SFM_READ, &info));
    EXPECT_EQ(info.format, SF_FORMAT_RF64 | SF_FORMAT_PCM_24);
    EXPECT_EQ(info.frames, kPastFourGibibytes.frames);

    const auto source = open_sound(at("out.wav"));
    std::string piece = second.bytes;
    int equal_seconds = 0;
    while (source->read(std::as_writable_bytes(std::span(piece))) > 0 && piece == second.bytes)
      ++equal_seconds;
    EXPECT_EQ(equal_seconds, 68 * 60);
    std::filesystem::remove(at("out.wav"));
  }
}

TEST_F(SlowSoundOutput, AiffOfUnknownLengthStopsAtItsLimit) {
  EXPECT_THAT(error_of([&] { write_past_four_gibibytes(at("out.aiff"), noise(8, s24, 44100), false); }),
              HasSubstr("at most 4 GiB"));
  EXPECT_THAT(listing(), IsEmpty());
}

}  // namespace
}  // namespace bandwright::internal
