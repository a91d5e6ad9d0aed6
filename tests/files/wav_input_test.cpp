#include <fcntl.h>
#include <sys/stat.h>

#include <chrono>
#include <cstring>
#include <limits>

#include "files/byte_order.h"
#include "files/sound_file.h"
#include "files/support.h"

namespace bandwright::internal {
namespace {

using namespace std::string_literals;
using WavInput = InFolder;

constexpr Index kUnknown = 0xFFFFFFFF;

std::string chunk(const std::string& name, const std::string& body) {
  return name + little_endian(body.size(), 4) + body + std::string(body.size() % 2, '\0');
}

std::string format_chunk(int channels, int bits, int tag = 1) {
  const int frame_bytes = channels * bits / 8;
  return chunk("fmt ", little_endian(tag, 2) + little_endian(channels, 2) + little_endian(48000, 4) +
                           little_endian(48000 * frame_bytes, 4) + little_endian(frame_bytes, 2) +
                           little_endian(bits, 2));
}

std::string wav(const std::string& chunks) { return chunk("RIFF", "WAVE" + chunks); }

/// All before the samples, as a program writes it to a pipe.
std::string streamed_header(int channels, int bits, Index size) {
  return "RIFF" + little_endian(std::min(size + 36, kUnknown), 4) + "WAVE" + format_chunk(channels, bits) +
         "data" + little_endian(size, 4);
}

TEST_F(WavInput, SkipsOtherChunksAndTheirPadding) {
  const std::string samples = noise(1, SampleFormat::s24, 3).bytes;
  const std::string format = format_chunk(1, 24);
  const std::string data = chunk("data", samples);
  const std::string list = chunk("LIST", "INFOodd");
  const std::string unpadded = list.substr(0, list.size() - 1);
  const std::vector<std::string> layouts = {list + format + data, format + list + data, format + data + list,
                                            format + unpadded + data,
                                            format + chunk("JUNK", std::string(100001, 'j')) + data};
  for (const std::string& chunks : layouts) {
    EXPECT_EQ(read_sound(put("in", wav(chunks))).bytes, samples);
    const Sound piped = read_sound(FedPipe(wav(chunks)).path());
    EXPECT_EQ(piped.bytes, samples);
    EXPECT_EQ(piped.shape.frames, 3);
  }
}

TEST_F(WavInput, WidensEightBits) {
  const Sound sound = read_sound(FedPipe(wav(format_chunk(1, 8) + chunk("data", "\x00\x80\xFF"s))).path());
  EXPECT_EQ(sound.shape.format, SampleFormat::s16);
  EXPECT_THAT(sound.values(), ElementsAre(-1, 0, 127.0 / 128));
}

TEST_F(WavInput, ReadsAnUnknownSizeToTheEnd) {
  const std::string samples = noise(3, SampleFormat::s24, 2001).bytes;
  for (const Index size :
       {kUnknown, Index{0}, Index{0x7FFFEFFF}, Index{0x7FFFFFFA}, Index{0xBFFFE800}, Index{0x80000000}}) {
    for (const std::string& padding : {""s, "\0"s}) {
      SCOPED_TRACE(size);
      const std::string bytes = streamed_header(3, 24, size).append(samples).append(padding);
      const Sound piped = read_sound(FedPipe(bytes).path());
      EXPECT_EQ(piped.shape.frames, std::nullopt);
      EXPECT_EQ(piped.bytes, samples);
      const Sound saved = read_sound(put("saved.wav", bytes));
      EXPECT_EQ(saved.shape.frames, 2001);
      EXPECT_EQ(saved.bytes, samples);
    }
  }
}

TEST_F(WavInput, TakesTheSizeOfRf64FromItsOwnChunk) {
  const std::string samples = noise(2, SampleFormat::s16, 5).bytes;
  const auto rf64 = [&](Index size) {
    return "RF64\xFF\xFF\xFF\xFFWAVE" +
           chunk("ds64", little_endian(0, 8) + little_endian(size, 8) + std::string(12, '\0')) +
           format_chunk(2, 16) + "data" + little_endian(kUnknown, 4) + samples;
  };
  EXPECT_EQ(read_sound(FedPipe(rf64(20) + chunk("LIST", "INFO")).path()).bytes, samples);
  EXPECT_EQ(read_sound(FedPipe(rf64(0)).path()).bytes, samples);
  EXPECT_THAT(error_of_reading(put("cut.wav", rf64(Index{1} << 33))),
              HasSubstr("20 of its 8589934592 bytes"));
}

TEST_F(WavInput, MendsASizeThatWrappedAround) {
  const Path path = put("long.wav", streamed_header(2, 16, 400));
  std::filesystem::resize_file(path, 44 + 400 + (Index{1} << 32));  // A hole, which takes no space.
  EXPECT_EQ(open_sound(path)->shape().frames, 100 + (Index{1} << 30));
}

TEST_F(WavInput, ReadsStandardInputAndFifos) {
  const std::string samples = noise(2, SampleFormat::s16, 50000).bytes;
  const std::string bytes = wav(format_chunk(2, 16) + chunk("data", samples));
  const FedPipe pipe(bytes);
  for (const Path& path : {pipe.path(), put("in.wav", bytes)}) {
    const Redirection input(STDIN_FILENO, Descriptor(open(path.c_str(), O_RDONLY)));
    EXPECT_EQ(read_sound("-").bytes, samples);
  }
  ASSERT_EQ(mkfifo(at("fifo").c_str(), 0600), 0);
  const std::jthread writer([&] { put("fifo", bytes); });
  EXPECT_EQ(read_sound(at("fifo")).bytes, samples);
}

TEST_F(WavInput, InterruptFreesAReadThatWaits) {
  const Pipe pipe;
  const std::string header = streamed_header(2, 16, kUnknown);
  ASSERT_EQ(write(pipe.writing_end.get(), header.data(), header.size()), std::ssize(header));
  const auto source = open_sound(path_of(pipe.reading_end));
  const std::jthread interrupter([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    source->interrupt();
  });
  std::vector<std::byte> frames(400);
  EXPECT_THAT(error_of([&] { source->read(frames); }), HasSubstr("interrupted"));
  EXPECT_THAT(error_of([&] { source->read(frames); }), HasSubstr("interrupted"));
}

TEST_F(WavInput, RefusesAFileCutAtAnyByte) {
  const std::string bytes =
      wav(format_chunk(2, 16) + chunk("LIST", "INFOodd") + chunk("data", std::string(16, 'a')));
  for (std::size_t size = 12; size < bytes.size(); ++size) {
    EXPECT_THAT(error_of_reading(put("cut.wav", bytes.substr(0, size))), HasSubstr("is truncated")) << size;
    EXPECT_THAT(error_of_reading(FedPipe(bytes.substr(0, size)).path()), HasSubstr("is truncated")) << size;
  }
}

TEST_F(WavInput, RefusesAStreamThatEndsWithinAFrame) {
  const std::string bytes = streamed_header(2, 16, kUnknown) + std::string(41, 'a');
  EXPECT_THAT(error_of_reading(FedPipe(bytes).path()), HasSubstr("middle of frame 10"));
  EXPECT_THAT(error_of_reading(put("saved.wav", bytes)), HasSubstr("middle of a frame"));
}

TEST_F(WavInput, RefusesAFileThatShrinks) {
  const Path path = put("in.wav", wav(format_chunk(2, 16) + chunk("data", std::string(4000, 'a'))));
  const auto source = open_sound(path);
  std::filesystem::resize_file(path, 444);
  std::vector<std::byte> frames(4000);
  EXPECT_THAT(error_of([&] { source->read(frames); }), HasSubstr("it shrank"));
}

TEST_F(WavInput, RefusesAHeaderWithNoFrames) {
  const std::string empty = format_chunk(2, 16) + chunk("data", "");
  for (const std::string& bytes :
       {wav(empty), wav(empty + chunk("LIST", "INFO")), streamed_header(2, 16, kUnknown)}) {
    EXPECT_THAT(error_of_reading(put("in.wav", bytes)), HasSubstr("no frames"));
    EXPECT_THAT(error_of_reading(FedPipe(bytes).path()), HasSubstr("no frames"));
  }
}

TEST_F(WavInput, NamesWhatIsWrongWithOtherInputs) {
  EXPECT_THAT(error_of_reading(at("absent.wav")), HasSubstr("No such file"));
  EXPECT_THAT(error_of_reading(at(".")), HasSubstr("is a folder"));
  EXPECT_THAT(error_of_reading(put("empty.wav", "")), HasSubstr("is empty"));
  EXPECT_THAT(error_of_reading(FedPipe("").path()), HasSubstr("is empty"));
  EXPECT_THAT(error_of_reading(put("notes.au", "These are only some notes.\n")),
              HasSubstr("not a sound file"));
  EXPECT_THAT(error_of_reading(FedPipe("These are only some notes.\n").path()),
              HasSubstr("not plain WAV or FLAC"));
  EXPECT_THAT(error_of_reading(put("in.wav", wav(format_chunk(0, 16) + chunk("data", "ab")))),
              HasSubstr("0 channels"));
  EXPECT_THAT(error_of_reading(put("in.wav", wav(chunk("data", "ab")))), HasSubstr("no format chunk"));
}

template <class Real>
std::string float_wav_with(Real value, Index frame) {
  std::vector<Real> samples(2 * 3000, std::numeric_limits<Real>::lowest());
  samples[2 * frame + 1] = value;
  return wav(format_chunk(2, 8 * sizeof(Real), 3) +
             chunk("data", {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(Real)}));
}

TEST_F(WavInput, NamesTheFrameThatIsNotFinite) {
  using Single = std::numeric_limits<float>;
  using Double = std::numeric_limits<double>;
  EXPECT_THAT(error_of_reading(put("in.wav", float_wav_with(Single::quiet_NaN(), 100))),
              HasSubstr("frame 100 is NaN in channel 2 of 2"));
  EXPECT_THAT(error_of_reading(put("in.wav", float_wav_with(-Single::infinity(), 0))),
              HasSubstr("frame 0 is infinite"));
  EXPECT_THAT(error_of_reading(put("in.wav", float_wav_with(Double::infinity(), 2999))),
              HasSubstr("frame 2999 is infinite"));
  EXPECT_EQ(read_sound(put("in.wav", float_wav_with(Single::max(), 7))).shape.frames, 3000);
  EXPECT_EQ(read_sound(put("in.wav", float_wav_with(Double::max(), 7))).shape.frames, 3000);
}

}  // namespace
}  // namespace bandwright::internal
