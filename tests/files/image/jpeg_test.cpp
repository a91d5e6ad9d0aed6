#include <cstdio>

#include <jpeglib.h>

#include "files/byte_order.h"
#include "files/image/pictures.h"

namespace bandwright::internal {
namespace {

class Jpeg : public InFolder {
 protected:
  std::string by_libjpeg(Image image, J_COLOR_SPACE space, bool progressive = false) {
    const ImageInfo& info = image.info();
    FILE* file = std::fopen(at("made.jpg").c_str(), "wb");
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = info.width;
    jpeg.image_height = info.height;
    jpeg.input_components = info.channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 98, TRUE);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (Index y = 0; y < info.height; ++y) {
      auto* row = reinterpret_cast<JSAMPROW>(&image.bytes()[y * info.width * info.channels]);
      jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::fclose(file);
    return contents_of(at("made.jpg"));
  }

  Image read(const std::string& bytes) { return read_picture(put("in.jpg", bytes)); }
  std::string error(const std::string& bytes) { return error_of_picture(put("in.jpg", bytes)); }

  Image grey_ = noise_picture({.height = 35, .width = 50});
};

/// With a resolution of 300 by 100 dots per inch.
std::string with_exif(std::string jpeg, int orientation, bool is_big_endian) {
  const auto number = is_big_endian ? big_endian<int> : little_endian<int>;
  const auto entry = [&](int tag, int type) { return number(tag, 2) + number(type, 2) + number(1, 4); };
  const std::string exif = "Exif\0\0"s + (is_big_endian ? "MM" : "II") + number(42, 2) + number(8, 4) +
                           number(3, 2) + entry(274, 3) + number(orientation, 2) + number(0, 2) +
                           entry(282, 5) + number(50, 4) + entry(283, 5) + number(58, 4) + number(0, 4) +
                           number(600, 4) + number(2, 4) + number(100, 4) + number(1, 4);
  return jpeg.insert(2, "\xFF\xE1" + big_endian(exif.size() + 2, 2) + exif);
}

TEST_F(Jpeg, EveryOrientationIsTurnedUpright) {
  const std::string plain = by_libjpeg(grey_, JCS_GRAYSCALE);
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const Image image = read(with_exif(plain, orientation, orientation % 2 == 0));
    EXPECT_EQ(values_of(image), as_shown(read(plain), orientation)) << orientation;
    EXPECT_EQ(image.info().width, orientation < 5 ? 50 : 35);
    EXPECT_EQ(image.info().resolution.value().x, orientation < 5 ? 300 : 100);
  }
}

TEST_F(Jpeg, ProgressiveScansAreAllApplied) {
  const Image ramp = ramp_picture({.height = 35, .width = 50, .channels = 3});
  const std::string bytes = by_libjpeg(ramp, JCS_RGB, true);
  EXPECT_LE(largest_difference(read(bytes), ramp), 3);
  EXPECT_THAT(error(bytes.substr(0, bytes.rfind("\xFF\xDA"))), HasSubstr("truncated"));
}

TEST_F(Jpeg, FaultsAreNamed) {
  EXPECT_THAT(error(by_libjpeg(noise_picture({.height = 8, .width = 8, .channels = 4}), JCS_CMYK)),
              HasSubstr("CMYK"));
  const std::string bytes = by_libjpeg(grey_, JCS_GRAYSCALE);
  EXPECT_THAT(error(std::string(bytes).erase(bytes.size() - 500, 400)), HasSubstr("damaged"));
  const std::size_t frame = bytes.find("\xFF\xC0");
  EXPECT_THAT(error(std::string(bytes).replace(frame + 5, 4, "\xFF\0\xFF\0"s)), HasSubstr("65280x65280"));
  EXPECT_THAT(error(std::string(bytes).replace(frame + 4, 1, "\x0C")), HasSubstr("12-bit"));
}

TEST_F(Jpeg, QualityTradesSizeForError) {
  ImageOutput output = plan_image_output(at("low.jpg"), grey_.info(), {});
  output.quality = 30;
  OutputFile file(at("low.jpg"));
  write_image(file, output, grey_);
  EXPECT_LT(2 * file_size(at("low.jpg")), file_size(write_picture(at("high.jpg"), grey_)));
}

}  // namespace
}  // namespace bandwright::internal
