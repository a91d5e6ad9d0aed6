// Files that libsndfile wrote must read as libsndfile reads them, whichever of our readers takes them.
#include <sndfile.h>

#include "files/byte_order.h"
#include "files/support.h"

namespace bandwright::internal {
namespace {

using enum SampleFormat;

struct Encoding {
  const char* name;
  int sndfile_format;
  SampleFormat format;
};

class Encoded : public InFolder, public ::testing::WithParamInterface<Encoding> {
 protected:
  void SetUp() override { write_by_sndfile(at("in"), GetParam().sndfile_format, noise(2, f32, 30000)); }
};

TEST_P(Encoded, ReadsExactlyInTheNarrowestFormat) {
  const Sound ours = read_sound(at("in"));
  const Sound theirs = read_by_sndfile(at("in"));
  EXPECT_EQ(ours.shape.format, GetParam().format);
  EXPECT_EQ(ours.shape.channels, 2);
  EXPECT_EQ(ours.shape.rate, 48000);
  EXPECT_EQ(ours.shape.frames, theirs.shape.frames);
  EXPECT_EQ(ours.values(), theirs.values());
}

TEST_P(Encoded, IsRefusedWhenCut) {
  const std::string bytes = contents_of(at("in"));
  for (const std::size_t size : {std::size_t{42}, bytes.size() / 2, bytes.size() - 4}) {
    EXPECT_THAT(error_of_reading(put("cut", bytes.substr(0, size))), HasSubstr("is truncated")) << size;
  }
}

INSTANTIATE_TEST_SUITE_P(Types, Encoded,
                         ::testing::ValuesIn(std::vector<Encoding>{
                             {"Wav8", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, s16},
                             {"WavExtensible24", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, s24},
                             {"WavExtensibleFloat", SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, f32},
                             {"WavBigEndian", SF_FORMAT_WAV | SF_ENDIAN_BIG | SF_FORMAT_PCM_24, s24},
                             {"WavMuLaw", SF_FORMAT_WAV | SF_FORMAT_ULAW, f32},
                             {"WavAdpcm", SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, f32},
                             {"Rf64", SF_FORMAT_RF64 | SF_FORMAT_PCM_32, s32},
                             {"W64", SF_FORMAT_W64 | SF_FORMAT_DOUBLE, f64},
                             {"Aiff8", SF_FORMAT_AIFF | SF_FORMAT_PCM_S8, s16},
                             {"Aiff32", SF_FORMAT_AIFF | SF_FORMAT_PCM_32, s32},
                             {"AiffFloat", SF_FORMAT_AIFF | SF_FORMAT_FLOAT, f32},
                             {"Caf", SF_FORMAT_CAF | SF_FORMAT_DOUBLE, f64},
                             {"CafAlac", SF_FORMAT_CAF | SF_FORMAT_ALAC_16, s16},
                             {"Au", SF_FORMAT_AU | SF_FORMAT_PCM_16, s16},
                             {"Flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, s24},
                             {"Vorbis", SF_FORMAT_OGG | SF_FORMAT_VORBIS, f32},
                             {"Opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, f32},
                         }),
                         [](const auto& test) { return test.param.name; });

using SndfileInput = InFolder;

TEST_F(SndfileInput, ReadsMp3AndRefusesItCut) {
  const Sound sound = noise(2, f32, 30000);
  try {
    write_by_sndfile(at("in"), SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, sound);
  } catch (const std::runtime_error&) {
    GTEST_SKIP() << "this libsndfile was built without MP3";
  }
  EXPECT_EQ(read_sound(at("in")).bytes.size(), sound.bytes.size());
  EXPECT_THAT(error_of_reading(put("cut", contents_of(at("in")).substr(0, 5000))), HasSubstr("is truncated"));

  // Without its Xing header, the file's length can be found only by decoding all of it.
  std::string bytes = contents_of(at("in"));
  bytes.erase(0, bytes.find("\xFF\xFB", bytes.find("Xing")));
  const std::string longer = bytes + bytes + bytes;
  EXPECT_GE(read_sound(put("bare", longer)).bytes.size(), 3 * sound.bytes.size());
}

/// Loud and then silent, so that its first frames say nothing of its length.
class Mp3Input : public InFolder {
 protected:
  void SetUp() override {
    sound_.bytes.resize(4 * sound_.bytes.size());
    try {
      encoded();
    } catch (const std::runtime_error&) {
      GTEST_SKIP() << "this libsndfile was built without MP3";
    }
  }

  std::string encoded(int rate = 48000) {
    sound_.shape.rate = rate;
    write_by_sndfile(at("in"), SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, sound_);
    return contents_of(at("in"));
  }

  static std::string without_xing(const std::string& bytes) {
    return bytes.substr(bytes.find("\xFF\xFB", bytes.find("Xing")));
  }

  Sound sound_ = noise(2, f32, 30000);
};

TEST_F(Mp3Input, IsReadToItsEndInsideAWav) {
  const auto chunk = [](const char* name, const std::string& body) {
    return name + little_endian(body.size(), 4) + body;
  };
  const std::string stream = without_xing(encoded());
  const std::string format = little_endian(0x55, 2) + little_endian(2, 2) + little_endian(48000, 4) +
                             little_endian(16000, 4) + little_endian(1152, 4) + little_endian(12, 2) +
                             std::string(12, '\0');
  const std::string wav = chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("data", stream));
  EXPECT_EQ(read_sound(put("in.wav", wav)).bytes.size(), read_sound(put("bare", stream)).bytes.size());
}

TEST_F(Mp3Input, IsRefusedWhereAnotherStreamFollows) {
  const std::string first = encoded();
  const std::string tag = "TAG" + std::string(125, ' ');
  for (const std::string& joined :
       {first + first, first + tag + encoded(22050), without_xing(first) + encoded(44100)}) {
    EXPECT_THAT(error_of_reading(put("joined", joined)), HasSubstr("several MP3 streams"));
  }
  const std::string cover = noise(1, s16, 500000).bytes;
  EXPECT_EQ(read_sound(put("tagged", first + cover + tag)).bytes.size(), sound_.bytes.size());
}

TEST_F(Mp3Input, DamageIsPlacedNoMoreExactlyThanIsKnown) {
  std::string bytes = encoded();
  EXPECT_THAT(error_of_reading(put("holed", bytes.replace(5000, 4096, 4096, '\0'))),
              HasSubstr("at or after frame"));
}

TEST_F(Mp3Input, IsReadFromAFolderThatIsSharedWithMacs) {
  const Path path = put("in.mp3", encoded()), before = std::filesystem::current_path();
  std::filesystem::create_directory(at(".AppleDouble"));
  std::filesystem::current_path(path.parent_path());
  EXPECT_NO_THROW(read_sound(path));
  std::filesystem::current_path(before);
}

TEST_F(SndfileInput, TakesNeitherTextNorBareSamplesForMpeg) {
  for (const std::string start : {"\xFF\xFF\x10", "\xFF\xFEh"}) {
    EXPECT_THAT(error_of_reading(put("in", start + noise(1, s16, 50000).bytes)),
                HasSubstr("not a sound file"));
  }
}

TEST_F(SndfileInput, RefusesOggThatWouldComeOutShort) {
  write_by_sndfile(at("in"), SF_FORMAT_OGG | SF_FORMAT_VORBIS, noise(2, f32, 100000));
  std::string bytes = contents_of(at("in"));
  EXPECT_THAT(error_of_reading(put("cut", bytes.substr(0, bytes.rfind("OggS")))), HasSubstr("is truncated"));
  EXPECT_THAT(error_of_reading(put("chain", bytes + bytes)), HasSubstr("several Ogg streams"));
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_THAT(error_of_reading(put("flipped", bytes)), HasSubstr("of its 100000 frames"));
}

TEST_F(SndfileInput, NamesTheFrameThatIsNotFinite) {
  Sound sound = noise(1, f32, 2000);
  sound.bytes.replace(std::size_t{4} * 1500, 4, 4, '\xFF');
  write_sound(at("in.aiff"), sound);
  EXPECT_THAT(error_of_reading(at("in.aiff")), HasSubstr("frame 1500 is NaN"));
}

TEST_F(SndfileInput, RefusesAHeaderWithNoFrames) {
  write_by_sndfile(at("in"), SF_FORMAT_AIFF | SF_FORMAT_PCM_16, noise(2, f32, 0));
  EXPECT_THAT(error_of_reading(at("in")), HasSubstr("no frames"));
}

TEST_F(SndfileInput, SaysThatAPipeCannotCarryIt) {
  write_by_sndfile(at("in"), SF_FORMAT_AIFF | SF_FORMAT_PCM_16, noise(2, f32, 100));
  EXPECT_THAT(error_of_reading(FedPipe(contents_of(at("in"))).path()), HasSubstr("save it to a file"));
}

}  // namespace
}  // namespace bandwright::internal
