// Pictures from other programs, which are kept outside the project.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <numeric>
#include <sstream>

#include "files/image/pictures.h"

namespace bandwright::internal {
namespace {

Path sample(const Path& name) { return Path(BANDWRIGHT_SHARED_DATA) / "image" / name; }
Image picture(const Path& name) { return read_picture(sample(name)); }
std::vector<double> values(const Path& name) { return values_of(picture(name)); }

/// From a JSON list or a Python tuple.
std::vector<double> numbers_in(std::string text) {
  std::ranges::replace_if(
      text, [](char mark) { return std::string_view("[](),").find(mark) != std::string::npos; }, ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<double>(stream), {}};
}

class SamplePictures : public InFolder {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(sample("SOURCES.tsv"))) GTEST_SKIP() << "no sample files in " << sample("");
  }
};

void expect_statistics(const std::string& line) {
  // The file, its decoder, shape and type, and its lowest value, highest value and sum.
  std::vector<std::string> cells;
  std::istringstream stream(line);
  for (std::string cell; std::getline(stream, cell, '\t');) cells.push_back(cell);
  SCOPED_TRACE(cells[0]);
  const Image image = picture(cells[0]);
  const ImageInfo& info = image.info();
  std::vector<double> shape = numbers_in(cells[2]);
  if (info.channels > 1) {
    EXPECT_EQ(info.channels, shape.back());
    shape.pop_back();
  }
  EXPECT_EQ(info.width, shape.back());
  EXPECT_EQ(info.height, shape[shape.size() - 2]);
  EXPECT_EQ(info.planes(), std::accumulate(shape.begin(), shape.end() - 2, 1.0, std::multiplies()));
  // Pillow widens 16 bits to int32.
  const std::map<std::string, std::string> types = {{"uint8", "u8"},   {"int8", "s8"},   {"uint16", "u16"},
                                                    {"int16", "s16"},  {"int32", "u16"}, {"float32", "f32"},
                                                    {"float64", "f64"}};
  EXPECT_EQ(name_of(info.type), types.at(cells[3]));
  std::vector<double> all = values_of(image);
  std::erase_if(all, [](double value) { return std::isnan(value); });
  EXPECT_EQ(std::ranges::min(all), std::stod(cells[4]));
  EXPECT_EQ(std::ranges::max(all), std::stod(cells[5]));
  EXPECT_NEAR(std::accumulate(all.begin(), all.end(), 0.0), std::stod(cells[6]), 1e-9);
}

TEST_F(SamplePictures, HaveThePublishedStatistics) {
  std::ifstream table(sample("EXPECTED.tsv"));
  int checked = 0;
  for (std::string line; std::getline(table, line);) {
    if (line.starts_with("file\t") || line.starts_with("tiff/shapes_multi_size")) continue;
    expect_statistics(line);
    ++checked;
  }
  EXPECT_GE(checked, 42);
  EXPECT_THAT(error_of_picture(sample("tiff/shapes_multi_size.tif")), HasSubstr("page 2 is 64x36"));
}

std::vector<double> as_rgba(const Image& image) {
  const ImageInfo& info = image.info();
  const std::vector<double> all = values_of(image);
  std::vector<double> rgba;
  for (std::size_t i = 0; i < all.size(); i += info.channels) {
    for (int c = 0; c < 3; ++c) rgba.push_back(all[i + c % info.colour_channels()]);
    rgba.push_back(info.has_alpha ? all[i + info.channels - 1] : highest_of(info.type));
  }
  return rgba;
}

TEST_F(SamplePictures, PngSuiteHasItsPublishedValues) {
  int checked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sample("png"))) {
    if (entry.path().extension() != ".png") continue;
    const std::string expected = contents_of(Path(entry.path()).replace_extension(".json"));
    EXPECT_EQ(as_rgba(read_picture(entry.path())), numbers_in(expected)) << entry.path();
    ++checked;
  }
  EXPECT_GE(checked, 22);
  EXPECT_EQ(picture("png/cdfn2c08.png").info().resolution, (Resolution{1, 4}));
}

TEST_F(SamplePictures, SmallOnesHaveTheirStatedValues) {
  EXPECT_THAT(values("pnm/comments.pgm"), ElementsAre(0, 1, 2, 253, 254, 255));
  EXPECT_THAT(values("pnm/oneline_ws_pixels.pgm"), ElementsAre(10, 32, 35, 9, 13, 0));
  EXPECT_THAT(values("pnm/maxval1023.pgm"), ElementsAre(0, 1, 255, 256, 512, 1023));
  EXPECT_THAT(values("pnm/maxval15_plain.pgm"), ElementsAre(0, 1, 2, 13, 14, 15));
  EXPECT_EQ(values("pnm/multi3.pgm"), numbers_in("10 11 12 13 20 21 22 23 30 31 32 33"));
  EXPECT_EQ(values("pnm/rgb.pfm"), numbers_in("-1 -0.5 0 0.5 1 1.5 2 2.5 3 3.5 4 4.5"));
  EXPECT_TRUE(std::isnan(values("tiff/flat100_one_nan.tif").at(7 * 17 + 8)));
  EXPECT_EQ(values("tiff/hyperstack_one_ifd.tif").back(), 10'000 + 2 * 3000 + 1000 + 17 * 14 + 16);
  EXPECT_EQ(picture("tiff/seq-1c-12b-47c39b31.tiff").info().maximum, 4095);
}

TEST_F(SamplePictures, TwinsHaveTheSamePixels) {
  for (const auto& [one, other] : std::vector<std::pair<Path, Path>>{
           {"pnm/hopper_8bit.pgm", "pnm/hopper_8bit_plain.pgm"},
           {"pnm/hopper_16bit.pgm", "pnm/hopper_16bit_plain.pgm"},
           {"pnm/hopper_8bit.ppm", "pnm/hopper_8bit_plain.ppm"},
           {"pnm/hopper.pfm", "pnm/hopper_be.pfm"},
           {"real/camera.png", "reference/camera.pgm"},
           {"tiff/shapes_uncompressed.tif", "tiff/shapes_lzw_tiled_planar.tif"},
           {"tiff/hyperstack_TZCYX.tif", "tiff/hyperstack_one_ifd.tif"}}) {
    EXPECT_EQ(values(one), values(other)) << one;
  }
}

TEST_F(SamplePictures, SequencesCountUp) {
  for (const auto& entry : std::filesystem::directory_iterator(sample("tiff"))) {
    if (!entry.path().filename().string().starts_with("seq-")) continue;
    std::vector<double> all = values(entry.path());
    const ImageInfo info = picture(entry.path()).info();
    const double lowest = info.type == PixelType::s16 ? -128 : 0;
    const double scale = is_float(info.type) ? static_cast<double>(all.size() - 1) : 1;
    const Index period = info.type == PixelType::u8 ? 256 : info.samples();
    for (Index i = 0; i < info.samples() / info.planes(); ++i) {
      ASSERT_NEAR(all[i] * scale, lowest + static_cast<double>(i % period), 1e-3) << entry.path() << i;
    }
  }
}

TEST_F(SamplePictures, PhotographsAreUpright) {
  const Image upright = picture("jpeg/Landscape_1.jpg");
  for (const char* name : {"jpeg/Landscape_3.jpg", "jpeg/Landscape_6.jpg", "jpeg/Landscape_7.jpg"}) {
    const Image image = picture(name);
    ASSERT_EQ(describe_plane(image.info()), "1800x1200 with 3 channels of u8");
    // They differ in one printed digit, and by their compression.
    int far = 0;
    for (std::size_t i = 0; i < image.bytes().size(); i += 101) {
      far += std::abs(std::to_integer<int>(image.bytes()[i]) - std::to_integer<int>(upright.bytes()[i])) > 30
                 ? 1
                 : 0;
    }
    EXPECT_LT(far, 600) << name;
  }
  EXPECT_EQ(describe_plane(picture("real/hubble_deep_field.jpg").info()), "1000x872 with 3 channels of u8");
}

}  // namespace
}  // namespace bandwright::internal
