#include <isa-l/crc.h>

#include "files/byte_order.h"
#include "files/image/deflater.h"
#include "files/image/pictures.h"

namespace bandwright::internal {
namespace {

std::string chunk(const std::string& name, const std::string& data) {
  const std::string checked = name + data;
  const auto crc = crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(checked.data()), checked.size());
  return big_endian(data.size(), 4) + checked + big_endian(crc, 4);
}

/// Each row begins with its filter.
std::string pixels(const std::string& rows) { return chunk("IDAT", Deflater().add(as_bytes(rows), true)); }

class Png : public InFolder {
 protected:
  Path png(Index width, Index height, char bits, char colour_type, const std::string& chunks) {
    const std::string header = big_endian(width, 4) + big_endian(height, 4) + bits + colour_type + "\0\0\0"s;
    return put("in.png", "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + chunks + chunk("IEND", ""));
  }
};

TEST_F(Png, FewBitsBecomeEight) {
  EXPECT_THAT(values_of(read_picture(png(4, 1, 2, 0, pixels("\0\x1B"s)))), ElementsAre(0, 85, 170, 255));
}

TEST_F(Png, TransparencyBecomesAlpha) {
  const Image palette =
      read_picture(png(2, 1, 1, 3, chunk("PLTE", "\1\2\3\4\5\6") + chunk("tRNS", "\7") + pixels("\0\x40"s)));
  EXPECT_TRUE(palette.info().has_alpha);
  EXPECT_THAT(values_of(palette), ElementsAre(1, 2, 3, 7, 4, 5, 6, 255));
  EXPECT_THAT(values_of(read_picture(png(2, 1, 16, 0, chunk("tRNS", "\1\2") + pixels("\0\1\2\2\1"s)))),
              ElementsAre(258, 0, 513, 65535));
}

TEST_F(Png, GammaChangesNoSampleAndIsPassedOn) {
  const std::string gamma = chunk("gAMA", big_endian(100'000, 4));
  const Image image = read_picture(png(1, 1, 8, 0, gamma + pixels("\0\x40"s)));
  EXPECT_THAT(values_of(image), ElementsAre(64));
  EXPECT_THAT(contents_of(write_picture(at("out.png"), image)), HasSubstr(gamma));
  EXPECT_THAT(plan_image_output("out.tif", image.info(), {}).warnings, ElementsAre(HasSubstr("gamma")));
}

TEST_F(Png, WhatIsLeftOutGivesAWarning) {
  const auto warnings = [&](const std::string& extra) {
    return read_image(InputFile(png(1, 1, 8, 0, extra + pixels("\0\0"s)))).warnings;
  };
  EXPECT_THAT(warnings(chunk("acTL", "\0\0\0\2\0\0\0\0"s)), ElementsAre(HasSubstr("animation")));
  EXPECT_THAT(warnings(chunk("iCCP", "name\0\0nonsense"s)), ElementsAre(HasSubstr("ICC")));
  EXPECT_THAT(warnings(chunk("tRNS", "abc")), ElementsAre(HasSubstr("transparency")));
}

TEST_F(Png, FaultsAreNamed) {
  EXPECT_THAT(error_of_picture(png(1, 2, 8, 0, pixels("\0\0"s))), HasSubstr("Not enough image data"));
  EXPECT_THAT(error_of_picture(png(0x7FFF'FFFF, 1, 16, 6, pixels("\0\0"s))), HasSubstr("2147483647x1"));
  std::string stream = Deflater().add(as_bytes("\0\0"s), true);
  stream.back() ^= 1;
  EXPECT_THAT(error_of_picture(png(1, 1, 8, 0, chunk("IDAT", stream))), HasSubstr("incorrect data check"));
}

TEST_F(Png, RowsMayBeVeryLong) {
  const Image image = noise_picture({.height = 2, .width = 1'000'001});
  EXPECT_EQ(largest_difference(read_picture(write_picture(at("out.png"), image)), image), 0);
}

}  // namespace
}  // namespace bandwright::internal
