// Files from other programs, which are kept outside the project.
#include <cstdio>
#include <fstream>
#include <memory>

#include "files/coefficients.h"
#include "files/support.h"

namespace bandwright::internal {
namespace {

Path sample(const Path& name) { return Path(BANDWRIGHT_SHARED_DATA) / "audio" / name; }

class SampleFiles : public InFolder {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(sample("SOURCES.tsv"))) GTEST_SKIP() << "no sample files in " << sample("");
  }

  std::string md5_of(const std::vector<double>& values) {
    const Path path =
        put("values", {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)});
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(("md5sum '" + path.string() + "'").c_str(), "r"),
                                                       pclose);
    std::string digest(32, ' ');
    digest.resize(std::fread(digest.data(), 1, digest.size(), output.get()));
    return digest;
  }
};

TEST_F(SampleFiles, MatchTheirPublishedChecksums) {
  const std::string label = "md5(f64le)=";
  std::ifstream sources(sample("SOURCES.tsv"));
  int checked = 0;
  for (std::string line; std::getline(sources, line);) {
    const auto found = line.find(label);
    if (found == std::string::npos) continue;
    const std::string name = line.substr(0, line.find('\t'));
    EXPECT_EQ(md5_of(read_sound(sample(name)).values()), line.substr(found + label.size(), 32)) << name;
    ++checked;
  }
  EXPECT_GE(checked, 25);
}

// Reading to the end checks each against the MD5 in its header.
TEST_F(SampleFiles, FlacThatLibsndfileRefusesIsRead) {
  const Sound twelve_bits = read_sound(sample("flac/22.flac"));
  EXPECT_EQ(twelve_bits.shape.format, SampleFormat::s16);
  EXPECT_EQ(std::ssize(twelve_bits.bytes) / twelve_bits.shape.frame_bytes(), twelve_bits.shape.frames);
  const Sound uncounted = read_sound(sample("flac/45.flac"));
  EXPECT_EQ(uncounted.shape.frames, std::nullopt);
  EXPECT_GT(uncounted.bytes.size(), 100000);
}

TEST_F(SampleFiles, MusicComesAsDecoded) {
  for (const auto& entry : std::filesystem::directory_iterator(sample("music"))) {
    EXPECT_EQ(read_sound(entry.path()).values(), read_by_sndfile(entry.path()).values()) << entry.path();
  }
}

TEST_F(SampleFiles, FiltersHaveTheirLengths) {
  const auto length = [](const Path& name, std::optional<SampleFormat> format = {}) {
    return read_coefficients(sample("coeffs" / name), format).channels.at(0).size();
  };
  EXPECT_EQ(length("rephase_bass.dbl"), 4096);
  EXPECT_EQ(length("drc_soft_44k.pcm"), 65536);
  EXPECT_EQ(length("rew.wav"), 16384);
  EXPECT_EQ(length("rephase.raw", SampleFormat::s16), 16384);
  EXPECT_EQ(length("rephase_lines_EXCERPT.txt"), 8 + 4096);
  EXPECT_EQ(length("brutefir_directpath.txt"), 4096);
  EXPECT_THAT(error_of([&] { length("rephase.raw"); }), HasSubstr("--fir-format"));
  EXPECT_THAT(error_of([&] { length("bass.rephase"); }), HasSubstr("export the impulse"));
}

TEST_F(SampleFiles, CamillaDspFiltersHaveTheirValues) {
  using enum SampleFormat;
  const std::vector<std::pair<Path, std::optional<SampleFormat>>> files = {
      {"float32.raw", f32}, {"float64.raw", f64}, {"int16.raw", s16}, {"int243.raw", s24},
      {"int32.raw", s32},   {"int32.wav", {}},    {"text.txt", {}},   {"text_header.txt", {}}};
  for (const auto& [name, format] : files) {
    EXPECT_THAT(read_coefficients(sample("camilla" / name), format).channels.at(0),
                ::testing::Pointwise(::testing::DoubleNear(1e-4), Fir{-1, -0.5, 0, 0.5, 1}))
        << name;
  }
}

}  // namespace
}  // namespace bandwright::internal
