#include <sys/stat.h>

#include "bandwright/error.h"
#include "files/image/pictures.h"

namespace bandwright::internal {
namespace {

using enum PixelType;
using Unit = Resolution::Unit;
using PictureOutput = InFolder;

const ImageInfo kGrey{.height = 19, .width = 23};

ImageInfo with(ImageInfo info, PixelType type, int channels = 1) {
  info.type = type;
  info.channels = channels;
  info.has_alpha = channels % 2 == 0;
  return info;
}

std::string refusal(const Path& path, const ImageInfo& info, std::optional<PixelType> format = {}) {
  return error_of([&] { plan_image_output(path, info, format); });
}

TEST_F(PictureOutput, EveryContainerGivesBackWhatItHoldsAndRefusesTheRest) {
  struct Holds {
    std::string extension;
    std::vector<PixelType> types;
    std::vector<int> channels;
  };
  const std::vector<PixelType> all = {u8, s8, u16, s16, u32, s32, f32, f64};
  for (const auto& [extension, types, counts] : std::vector<Holds>{{"pgm", {u8, u16}, {1}},
                                                                   {"ppm", {u8, u16}, {3}},
                                                                   {"pnm", {u8, u16}, {1, 3}},
                                                                   {"pfm", {f32}, {1, 3}},
                                                                   {"png", {u8, u16}, {1, 2, 3, 4}},
                                                                   {"jpg", {u8}, {1, 3}},
                                                                   {"tif", all, {1, 2, 3, 4}},
                                                                   {"npy", all, {1, 2, 3, 4}}}) {
    for (int i = 0; i < 32; ++i) {
      const ImageInfo info = with(kGrey, all[i / 4], i % 4 + 1);
      const Path path = at("out." + extension);
      SCOPED_TRACE(extension + " " + describe_plane(info));
      if (std::ranges::count(types, info.type) == 0 || std::ranges::count(counts, info.channels) == 0) {
        EXPECT_THAT(refusal(path, info, info.type), AllOf(HasSubstr("cannot hold"), HasSubstr(".tif")));
        continue;
      }
      const Image picture = extension == "jpg" ? ramp_picture(info) : noise_picture(info);
      const Image image = read_picture(write_picture(path, picture));
      EXPECT_LE(largest_difference(image, picture), extension == "jpg" ? 3 : 0);
      EXPECT_TRUE(image.info() == info || (extension == "npy" && info.channels > 1));
    }
  }
}

TEST_F(PictureOutput, LargePicturesPassThroughPipesBothWays) {
  for (const auto& [name, type] : {std::pair{"a.pgm", u16},
                                   {"a.pfm", f32},
                                   {"a.png", u16},
                                   {"a.jpg", u8},
                                   {"a.tif", s32},
                                   {"a.fits", u32},
                                   {"a.npy", f64}}) {
    const Image picture = noise_picture(with({.height = 600, .width = 601}, type));
    ASSERT_EQ(mkfifo(at(name).c_str(), 0600), 0);
    const std::jthread writer([&, path = at(name)] { write_picture(path, picture); });
    EXPECT_LE(largest_difference(read_picture(at(name)), picture), type == u8 ? 16 : 0) << name;
  }
}

TEST_F(PictureOutput, StacksSurviveWhereTheyFit) {
  const Image stack = noise_picture({.stack = {3}, .axes = "Q", .height = 5, .width = 7, .type = u16});
  for (const char* name : {"a.pgm", "a.tif", "a.npy"}) {
    const Image image = read_picture(write_picture(at(name), stack));
    EXPECT_EQ(image.info(), stack.info()) << name;
    EXPECT_EQ(values_of(image), values_of(stack)) << name;
  }
  EXPECT_EQ(refusal("a.png", stack.info()),
            "a.png: PNG cannot hold a stack of 3 planes; write .tif, .fits or .npy");
  EXPECT_THAT(plan_image_output("a.pgm", {.stack = {2, 3}, .height = 1, .width = 1}, {}).warnings,
              ElementsAre(HasSubstr("axes")));
}

TEST_F(PictureOutput, CalibrationSurvivesOrGivesAWarning) {
  ImageInfo info = with(kGrey, u8, 3);
  info.icc_profile = icc_profile("RGB ");
  for (const Resolution resolution : {Resolution{300, 150, Unit::inch}, {50, 40, Unit::centimetre}, {1, 4}}) {
    info.resolution = resolution;
    for (const char* name : {"a.png", "a.jpg", "a.tif"}) {
      EXPECT_THAT(plan_image_output(name, info, {}).warnings, IsEmpty());
      const ImageInfo kept = read_picture(write_picture(at(name), noise_picture(info))).info();
      const Resolution got = kept.resolution.value();
      const double scale = got.unit == resolution.unit ? 1 : 2.54;
      EXPECT_NEAR(got.x * scale, resolution.x, 0.02) << name;
      EXPECT_NEAR(got.y * scale, resolution.y, 0.02) << name;
      EXPECT_TRUE(kept.icc_profile == info.icc_profile) << name;
    }
  }
  EXPECT_THAT(plan_image_output("a.ppm", info, {}).warnings,
              ElementsAre(HasSubstr("ICC"), HasSubstr("resolution")));
  info.resolution = {93'458, 93'458, Unit::centimetre};
  EXPECT_THAT(plan_image_output("a.jpg", info, {}).warnings, ElementsAre(HasSubstr("resolution")));
}

TEST_F(PictureOutput, ADefaultTypeGivesWayUnlessTheRangeWouldBeLost) {
  EXPECT_EQ(plan_image_output("a.pfm", kGrey, {}).info.type, f32);
  EXPECT_EQ(plan_image_output("a.pfm", with(kGrey, f64), {}).info.type, f32);
  EXPECT_THAT(refusal("a.jpg", with(kGrey, u16)),
              AllOf(HasSubstr("range of u16"), HasSubstr(".png"), HasSubstr("--format u8")));
  EXPECT_THAT(refusal("a.png", with(kGrey, s8)), HasSubstr("range of s8"));
  EXPECT_THAT(refusal("a.png", with(kGrey, f32)), HasSubstr(".tif, .pfm or .npy"));
  EXPECT_EQ(plan_image_output("a.png", with(kGrey, f32), u8).info.type, u8);
  EXPECT_EQ(plan_image_output("a.png", with(kGrey, f32), {}, true).info.type, u16);
  EXPECT_THAT(refusal("a.jpg", {.height = 1, .width = 65'501}), HasSubstr("65500"));
}

TEST_F(PictureOutput, WhatQualifiesATypeGoesWithIt) {
  const ImageInfo ten_bits{.height = 1, .width = 1, .type = u16, .maximum = 1023};
  EXPECT_EQ(plan_image_output("a.pgm", ten_bits, u16).info.maximum, 1023);
  EXPECT_EQ(plan_image_output("a.pgm", ten_bits, u8).info.maximum, std::nullopt);
  EXPECT_EQ(plan_image_output("a.pfm", ten_bits, {}).info.maximum, std::nullopt);
  EXPECT_THAT(plan_image_output("a.png", ten_bits, {}).warnings, ElementsAre(HasSubstr("1023")));
  const ImageInfo wide{.height = 1, .width = 1, .type = f64, .wide_integer = WideInteger::u64};
  EXPECT_EQ(plan_image_output("a.tif", wide, {}).info, wide);
  EXPECT_EQ(plan_image_output("a.tif", wide, f64).info.wide_integer, std::nullopt);
}

TEST_F(PictureOutput, TheExtensionNamesTheContainer) {
  EXPECT_EQ(container_of("a.b.JPEG"), ImageContainer::jpeg);
  EXPECT_EQ(container_of("a.Tiff"), ImageContainer::tiff);
  EXPECT_EQ(container_of("-"), ImageContainer::pnm);
  EXPECT_EQ(container_of("/dev/null"), ImageContainer::pnm);
  EXPECT_THAT(refusal("a.gif", kGrey), AllOf(StartsWith("a.gif: "), HasSubstr(".png")));
}

TEST_F(PictureOutput, AFullDiskLeavesNothing) {
  const Image picture = noise_picture({.height = 600, .width = 600});
  const FileSizeLimit limit(1000);
  for (const char* name : {"a.pgm", "a.png", "a.jpg", "a.tif", "a.npy"}) {
    EXPECT_THAT(error_of([&] { write_picture(at(name), picture); }), HasSubstr("too large")) << name;
  }
  EXPECT_THAT(listing(), IsEmpty());
}

}  // namespace
}  // namespace bandwright::internal
