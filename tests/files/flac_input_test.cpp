#include <FLAC/stream_encoder.h>

#include <cmath>
#include <memory>
#include <random>

#include "files/support.h"

namespace bandwright::internal {
namespace {

using namespace std::string_literals;

constexpr Index kFrames = 20000;
// Places in STREAMINFO.
constexpr std::size_t kCountOffset = 22;
constexpr std::size_t kChecksumOffset = 26;

class FlacInput : public InFolder {
 protected:
  /// Stereo noise, whose samples `expected()` then gives.
  std::string encode(int bits, bool in_ogg = false) {
    std::mt19937 random(2);
    std::vector<FLAC__int32> samples(2 * kFrames);
    expected_.clear();
    for (FLAC__int32& sample : samples) {
      sample = static_cast<FLAC__int32>(random()) >> (32 - bits);
      expected_.push_back(std::ldexp(sample, 1 - bits));
    }
    const std::unique_ptr<FLAC__StreamEncoder, void (*)(FLAC__StreamEncoder*)> encoder(
        FLAC__stream_encoder_new(), FLAC__stream_encoder_delete);
    FLAC__stream_encoder_set_bits_per_sample(encoder.get(), bits);
    FLAC__stream_encoder_set_streamable_subset(encoder.get(), 0);
    const auto start = in_ogg ? FLAC__stream_encoder_init_ogg_file : FLAC__stream_encoder_init_file;
    EXPECT_EQ(start(encoder.get(), at("encoded").c_str(), nullptr, nullptr),
              FLAC__STREAM_ENCODER_INIT_STATUS_OK);
    EXPECT_TRUE(FLAC__stream_encoder_process_interleaved(encoder.get(), samples.data(), kFrames));
    EXPECT_TRUE(FLAC__stream_encoder_finish(encoder.get()));
    return contents_of(at("encoded"));
  }

  /// As an encoder leaves it on a pipe: with neither count nor checksum.
  std::string encode_uncounted() { return encode(16).replace(kCountOffset, 20, 20, '\0'); }

  [[nodiscard]] const std::vector<double>& expected() const { return expected_; }

 private:
  std::vector<double> expected_;
};

TEST_F(FlacInput, LeftJustifiesEveryDepth) {
  using enum SampleFormat;
  for (const auto& [bits, format] :
       {std::pair{4, s16}, {8, s16}, {12, s16}, {16, s16}, {17, s24}, {20, s24}, {24, s24}, {32, s32}}) {
    if (bits > static_cast<int>(FLAC__REFERENCE_CODEC_MAX_BITS_PER_SAMPLE)) continue;
    const Sound sound = read_sound(put("in", encode(bits)));
    EXPECT_EQ(sound.shape.format, format) << bits;
    EXPECT_EQ(sound.shape.frames, kFrames) << bits;
    EXPECT_EQ(sound.values(), expected()) << bits;
  }
}

TEST_F(FlacInput, NeedsNoCountAndNoSeeking) {
  const std::string bytes = encode_uncounted();
  const Sound sound = read_sound(put("in", bytes));
  EXPECT_EQ(sound.shape.frames, std::nullopt);
  EXPECT_EQ(sound.values(), expected());
  EXPECT_EQ(read_sound(FedPipe(bytes).path()).values(), expected());
}

TEST_F(FlacInput, IgnoresId3TagsAtEitherEnd) {
  const std::string front = "ID3\4\0\0\0\0\1\2"s + std::string(130, 'x') + std::string(5000, '\0');
  const std::string back = "TAG" + std::string(125, ' ');
  for (const std::string& bytes : {encode(16), encode_uncounted()}) {
    EXPECT_EQ(read_sound(put("in", front + bytes)).values(), expected());
    EXPECT_EQ(read_sound(put("in", bytes + back)).values(), expected());
    EXPECT_EQ(read_sound(FedPipe(front + bytes).path()).values(), expected());
  }
}

TEST_F(FlacInput, ReadsFlacInOgg) {
  if (FLAC_API_SUPPORTS_OGG_FLAC == 0) GTEST_SKIP() << "this libFLAC was built without Ogg";
  const std::string bytes = encode(24, true);
  EXPECT_EQ(read_sound(put("in", bytes)).values(), expected());
  EXPECT_THAT(error_of_reading(put("cut", bytes.substr(0, bytes.size() / 2))), HasSubstr("is truncated"));
}

TEST_F(FlacInput, RefusesACutFile) {
  for (const std::string& bytes : {encode(16), encode_uncounted()}) {
    for (const std::size_t size : {std::size_t{20}, std::size_t{200}, bytes.size() / 2, bytes.size() - 1}) {
      EXPECT_THAT(error_of_reading(put("cut", bytes.substr(0, size))), HasSubstr("is truncated")) << size;
      EXPECT_THAT(error_of_reading(FedPipe(bytes.substr(0, size)).path()), HasSubstr("is truncated")) << size;
    }
  }
}

TEST_F(FlacInput, RefusesAFlippedBit) {
  for (std::string bytes : {encode(16), encode_uncounted()}) {
    bytes[bytes.size() / 2] ^= 1;
    EXPECT_THAT(error_of_reading(put("in", bytes)), HasSubstr("frame 8192 is invalid or fails its CRC"));
  }
}

TEST_F(FlacInput, RefusesAWrongChecksum) {
  std::string bytes = encode(16);
  bytes[kChecksumOffset] ^= 1;
  EXPECT_THAT(error_of_reading(put("in", bytes)), HasSubstr("MD5"));
}

TEST_F(FlacInput, RefusesAHeaderWithNoFrames) {
  write_sound(at("in.flac"), noise(2, SampleFormat::s16, 0));
  EXPECT_THAT(error_of_reading(at("in.flac")), HasSubstr("no frames"));
}

}  // namespace
}  // namespace bandwright::internal
