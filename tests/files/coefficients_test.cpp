#include "files/coefficients.h"

#include "files/support.h"

namespace bandwright::internal {
namespace {

using namespace std::string_literals;
using enum SampleFormat;
using CoefficientFile = InFolder;

std::string error_of_loading(const Path& path, std::optional<SampleFormat> format = {}) {
  return error_of([&] { read_coefficients(path, format); });
}

TEST_F(CoefficientFile, SoundIsKnownByItsContents) {
  write_sound(at("filter.wav"),
              {.shape = {.channels = 2, .rate = 96000, .format = s16}, .bytes = "\0\x40\0\x80\0\x20\0\0"s});
  const std::string bytes = contents_of(at("filter.wav"));
  const FedPipe pipe(bytes);
  for (const Path& path : {put("filter.bin", bytes), put("filter.txt", bytes), pipe.path()}) {
    const Coefficients filter = read_coefficients(path, f64);
    EXPECT_THAT(filter.channels, ElementsAre(Fir{0.5, 0.25}, Fir{-1, 0}));
    EXPECT_EQ(filter.rate, 96000);
  }
}

TEST_F(CoefficientFile, BareSamplesHaveFullScaleOne) {
  const auto taps = [&](const std::string& bytes, SampleFormat format) {
    return read_coefficients(put("filter.raw", bytes), format).channels.at(0);
  };
  EXPECT_THAT(taps("\0\x80\0\x40"s, s16), ElementsAre(-1, 0.5));
  EXPECT_THAT(taps("\0\0\x80\xFF\xFF\xFF"s, s24), ElementsAre(-1, -0x1p-23));
  EXPECT_THAT(taps("\0\0\0\x80\1\0\0\0"s, s32), ElementsAre(-1, 0x1p-31));
  EXPECT_THAT(taps("\0\0\x40\x40"s, f32), ElementsAre(3));
  EXPECT_THAT(taps("\0\0\0\0\0\0\xE0\xBF"s, f64), ElementsAre(-0.5));
  // These begin like an MP3 frame and like UTF-16.
  EXPECT_EQ(taps("\xFF\xFB\x90\0"s + std::string(996, '\0'), s16).size(), 500);
  EXPECT_EQ(taps("\xFF\xFE\x31\0"s, s16).size(), 2);
}

TEST_F(CoefficientFile, AnExtensionImpliesAFormat) {
  for (const auto& [name, format] :
       {std::pair{"a.dbl", f64}, {"b.F64", f64}, {"c.pcm", f32}, {"d.BIN", f32}, {"e.f32", f32}}) {
    const Sound sound = noise(1, format, 100);
    const Coefficients filter = read_coefficients(put(name, sound.bytes), {});
    EXPECT_THAT(filter.channels, ElementsAre(sound.values())) << name;
    EXPECT_EQ(filter.rate, std::nullopt);
  }
}

TEST_F(CoefficientFile, AGivenFormatYieldsOnlyToAnExtensionThatNamesOne) {
  for (const auto& [name, format] :
       {std::pair{"a.dbl", f64}, {"b.F64", f64}, {"c.f32", f32}, {"d.pcm", s16}, {"e.BIN", s16}}) {
    const Sound sound = noise(1, format, 100);
    EXPECT_THAT(read_coefficients(put(name, sound.bytes), s16).channels, ElementsAre(sound.values())) << name;
  }
}

TEST_F(CoefficientFile, TextIsNotTakenForSamples) {
  EXPECT_THAT(read_coefficients(put("low.txt", "0.5\n"), f32).channels, ElementsAre(Fir{0.5}));
  EXPECT_THAT(read_coefficients(put("low.pcm", "0.2500000000000\n0.5000000000000\n"), {}).channels,
              ElementsAre(Fir{0.25, 0.5}));
}

TEST_F(CoefficientFile, NamesWhatIsWrong) {
  EXPECT_THAT(error_of_loading(put("a.raw", noise(1, s16, 100).bytes)), HasSubstr("--fir-format"));
  EXPECT_THAT(error_of_loading(put("b.dbl", std::string(12, '\0'))),
              HasSubstr("12 bytes are not a whole number of f64"));
  EXPECT_THAT(error_of_loading(put("c.pcm", "\0\0\0\0\0\0\x80\x7F"s)), HasSubstr("tap 1 is NaN or infinite"));
  EXPECT_THAT(error_of_loading(put("d.pcm", "")), HasSubstr("d.pcm: is empty"));
  EXPECT_THAT(error_of_loading(put("e.rephase", "eNpt")), HasSubstr("export the impulse"));
  EXPECT_THAT(error_of_loading(put("f.txt", "rePhase settings\r\neNpt")), HasSubstr("export the impulse"));
  EXPECT_THAT(error_of_loading(put("g.png", "\x89PNG\r\n\x1A\n\0\0\0"s)), HasSubstr("g.png: is a picture"));
  EXPECT_THAT(error_of_loading(put("h.pgm", "P2\n2 2\n255\n1 2\n3 4\n")), HasSubstr("h.pgm: is a picture"));
  EXPECT_THAT(error_of_loading(at("absent.txt")), HasSubstr("No such file"));
  std::filesystem::resize_file(put("film.bin", ""), Index{1} << 31);  // A hole.
  EXPECT_THAT(error_of_loading(at("film.bin")), HasSubstr("more than 134217728 taps"));
}

TEST_F(CoefficientFile, RefusesBareTapsOfAbsurdSize) {
  const std::string tenth = "\x9A\x99\x99\x99\x99\x99\xB9\x3F"s;
  const std::string third = "\x55\x55\x55\x55\x55\x55\xD5\x3F"s;
  EXPECT_THAT(error_of_loading(put("a.bin", tenth + third)),
              AllOf(HasSubstr("a.bin: read as f32, tap 2 is 1.47e+13"), HasSubstr("check --fir-format")));
  EXPECT_THAT(error_of_loading(put("b.f32", third), f64),
              AllOf(HasSubstr("too large"), HasSubstr("rename it")));
  EXPECT_THAT(error_of_loading(put("c.raw", "\0\0\0\0\0\0\0\xFE"s), f64), HasSubstr("too large"));
  EXPECT_THAT(read_coefficients(put("d.bin", "\0\0\0\xCF"s), {}).channels, ElementsAre(Fir{-0x1p31}));
}

}  // namespace
}  // namespace bandwright::internal
