#include <cmath>
#include <limits>

#include "files/byte_order.h"
#include "files/image/pictures.h"

namespace bandwright::internal {
namespace {

class NpyPicture : public InFolder {
 protected:
  Path array(const std::string& type, const std::string& shape, const std::string& elements,
             const std::string& fortran = "False") {
    const std::string text =
        "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': " + shape + "}\n";
    return put("in.npy", "\x93NUMPY\1\0"s + little_endian(text.size(), 2) + text + elements);
  }
  std::string written(const Image& image) { return contents_of(write_picture(at("out.npy"), image)); }
};

TEST_F(NpyPicture, TypesBecomeTheNearestPixels) {
  const auto expect = [&](const std::string& type, const std::string& element, PixelType pixels,
                          double value) {
    const Image image = read_picture(array(type, "(1, 1)", element));
    EXPECT_EQ(image.info().type, pixels) << type;
    EXPECT_THAT(values_of(image), ElementsAre(value)) << type;
  };
  expect("|b1", "\2", PixelType::u8, 1);
  expect(">i2", "\xFF\xFE", PixelType::s16, -2);
  expect(">u4", big_endian(70'000, 4), PixelType::u32, 70'000);
  expect("<f2", "\0\xC1"s, PixelType::f32, -2.5);
  expect(">f4", "\x3F\x80\0\0"s, PixelType::f32, 1);
  expect(">i8", big_endian(-(Index{1} << 60), 8), PixelType::f64, -0x1p60);
}

TEST_F(NpyPicture, FortranOrderIsUndone) {
  // Element (i, j, y, x) is stored at i + 2 j + 4 y + 8 x.
  std::string elements;
  for (char i = 0; i < 16; ++i) elements += i;
  const Image image = read_picture(array("|u1", "(2, 2, 2, 2)", elements, "True"));
  EXPECT_THAT(image.info().stack, ElementsAre(2, 2));
  EXPECT_THAT(values_of(image), ElementsAreArray({0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15}));
}

TEST_F(NpyPicture, ShapesSurvive) {
  for (const std::string shape : {"(6,)", "(1, 6)", "(1, 1, 6)", "(3, 2)"}) {
    EXPECT_THAT(written(read_picture(array("|u1", shape, "abcdef"))), HasSubstr(shape));
  }
  EXPECT_THAT(written(noise_picture({.stack = {2}, .height = 4, .width = 5, .channels = 3})),
              HasSubstr("(2, 4, 5, 3)"));
}

TEST_F(NpyPicture, WhatLooksChannelLastGivesAWarning) {
  EXPECT_THAT(read_image(InputFile(array("|u1", "(2, 1, 3)", "abcdef"))).warnings,
              ElementsAre(HasSubstr("moveaxis")));
  EXPECT_THAT(read_image(InputFile(array("|u1", "(2, 3)", "abcdef"))).warnings, IsEmpty());
}

TEST_F(NpyPicture, WhatIsNoPictureIsRefused) {
  EXPECT_THAT(error_of_picture(array("<c8", "(1, 1)", "12345678")), HasSubstr("complex64"));
  EXPECT_THAT(error_of_picture(array("|u1", "()", "a")), HasSubstr("rows and columns"));
  EXPECT_THAT(error_of_picture(array("|u1", "(0, 3)", "")), HasSubstr("rows and columns"));
  EXPECT_THAT(error_of_picture(array("<i8", "(1, 1)", little_endian((Index{1} << 53) + 1, 8))),
              HasSubstr("9007199254740993"));
  EXPECT_THAT(error_of_picture(array("<u8", "(1, 1)", little_endian(-1, 8))), HasSubstr("exactly"));
}

TEST_F(NpyPicture, WideIntegersAreRoundedAndSaturated) {
  using Limits = std::numeric_limits<Index>;
  const auto expect = [&](WideInteger type, const std::string& name, const std::vector<Index>& integers) {
    const ImageInfo info{.height = 1, .width = 5, .type = PixelType::f64, .wide_integer = type};
    std::string elements;
    for (const Index integer : integers) elements += little_endian(integer, 8);
    EXPECT_THAT(written(picture_of(info, {-1e30, -1.6, std::nan(""), 2.6, 0x1p64})),
                AllOf(HasSubstr(name), ::testing::EndsWith(elements)));
  };
  expect(WideInteger::s64, "<i8", {Limits::min(), -2, 0, 3, Limits::max()});
  expect(WideInteger::u64, "<u8", {0, 0, 0, 3, -1});
}

}  // namespace
}  // namespace bandwright::internal
