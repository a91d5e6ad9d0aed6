#include "files/byte_order.h"
#include "files/image/fits_header.h"
#include "files/image/imagej_blocks.h"
#include "files/image/imagej_description.h"
#include "files/image/length_units.h"
#include "files/image/ome_description.h"
#include "files/image/pictures.h"
#include "files/image/tifffile_description.h"

namespace bandwright::internal {
namespace {

using ::testing::Not;

TEST(LengthUnits, AreKnownInEverySpelling) {
  for (const char* unit :
       {"um", "micron", "Microns", "micrometre", "\u00b5m", "\u03bcm", "\\u00B5m", "\xB5m", " um "})
    EXPECT_EQ(in_micrometres(-2, unit), 2) << unit;
  EXPECT_EQ(in_micrometres(500, "nm"), 0.5);
  EXPECT_EQ(in_micrometres(2, "inch"), 50'800);
  EXPECT_EQ(in_micrometres(1, "\u00c5"), 1e-4);
  for (const char* unit : {"", "pixel", "deg", "Mm", "m/s"})
    EXPECT_EQ(in_micrometres(1, unit), std::nullopt) << unit;
  EXPECT_EQ(in_micrometres(0, "um"), std::nullopt);
}

TEST(Imagej, LinesMayBeSavedInAnyWay) {
  for (const std::string text :
       {"ImageJ=1.54\nslices=3\nchannels=2\nunit=um\nspacing=0.5\n",
        "\xEF\xBB\xBFImageJ=1.54\r\nslices=3\r\nchannels=2\r\nunit=um\r\nspacing=5.0E-1",
        "ImageJ=\rchannels = 2\r\rslices=3.0\runit=\\u00B5m \rspacing=0,5\r",
        "ImageJ=1\nslices=3\nchannels=2\nunit=um\nzunit=nm\nspacing=-500\n"}) {
    EXPECT_TRUE(is_imagej_description(text));
    const ImagejDescription description(text);
    EXPECT_EQ(description.axes(6, 1).value().letters, "ZC");
    EXPECT_THAT(description.axes(6, 1).value().lengths, ElementsAre(3, 2));
    EXPECT_EQ(description.spacing({4, 2}), (Spacing{.x = 0.25, .y = 0.5, .z = 0.5})) << text;
  }
}

TEST(Imagej, CountsMustMakeUpThePlanes) {
  const auto letters = [](const std::string& lines, Index planes, int samples = 1) {
    return ImagejDescription(lines).axes(planes, samples).value_or(StackAxes{.letters = "none"}).letters;
  };
  EXPECT_EQ(letters("images=4", 4), "Q");
  EXPECT_EQ(letters("channels=3\nframes=4", 4, 3), "T");
  EXPECT_EQ(letters("channels=3\nslices=4\norder=zct", 12), "CZ");
  for (const char* lines : {"slices=3", "slices=2", "slices=0", "slices=many"})
    EXPECT_EQ(letters(lines, 4), "none");
}

TEST(Imagej, SpacingFollowsItsDefaults) {
  const auto spacing = [](const std::string& lines, Resolution tags) {
    return ImagejDescription(lines).spacing(tags);
  };
  EXPECT_EQ(spacing("unit=mm\nyunit=um", {1, 1}), (Spacing{.x = 1000, .y = 1, .z = 1000}));
  EXPECT_EQ(spacing("unit=pixel\nspacing=3", {1, 1}), Spacing{.z_in_pixels = 3});
  EXPECT_EQ(spacing("unit=um", {2e4, 2e4, Resolution::Unit::centimetre}).x, 0.5);
  EXPECT_EQ(spacing("", {1e4, 1e4, Resolution::Unit::centimetre}), (Spacing{.x = 1, .y = 1}));
}

TEST(Imagej, BlocksChangeTheirByteOrderByType) {
  const ImagejTags big{big_endian(20, 4) + big_endian(2, 4) + big_endian(2, 4),
                       "IJIJlabl" + big_endian(1, 4) + "luts" + big_endian(1, 4) + "\0aab"s};
  const std::vector<ImagejBlock> blocks = {{"labl", "a\0"s}, {"luts", "ab"}};
  EXPECT_EQ(parse_imagej_blocks(big, true), blocks);
  EXPECT_EQ(parse_imagej_blocks(imagej_tags(blocks), false), blocks);
  for (std::size_t size = 0; size < big.blocks.size(); ++size)
    EXPECT_EQ(parse_imagej_blocks({big.lengths, big.blocks.substr(0, size)}, true), std::nullopt);
}

const ImageInfo kPage{.height = 5, .width = 7};

std::string ome(const std::string& inside, const std::string& sizes = "SizeZ='2' SizeC='2'") {
  return "<OME UUID='one'><Image><Pixels DimensionOrder='XYZCT' Type='uint8' SignificantBits='8' SizeX='7' "
         "SizeY='5' " +
         sizes + ">" + inside + "</Pixels></Image></OME>";
}

TEST(Ome, PrefixesMarksAndDecimalFormsChangeNothing) {
  const std::string text =
      "\xEF\xBB\xBF\r\n<?xml version='1.0'?>\r\n<!-- a remark -->\r\n<o:OME xmlns:o='x'><o:Image><o:Pixels "
      "DimensionOrder='XYCTZ' SizeX=' 7' SizeY='5' SizeZ='3' SizeC='2' SizeT='1' PhysicalSizeX='2.5E2' "
      "PhysicalSizeXUnit='nm' PhysicalSizeY='0,5' PhysicalSizeZ='+2.' PhysicalSizeZUnit='&#181;m'>\r\n"
      "<o:Channel/><o:TiffData/><o:Plane/></o:Pixels></o:Image></o:OME><!-- another -->";
  ASSERT_TRUE(is_ome_description(text));
  const OmeStack stack = parse_ome(text, "a", kPage, 6);
  EXPECT_EQ(stack.axes.letters, "ZC");
  EXPECT_EQ(stack.spacing, (Spacing{.x = 0.25, .y = 0.5, .z = 2}));
  EXPECT_THAT(updated_ome(text, {.stack = {3, 2}}, true),
              AllOf(HasSubstr(R"(<o:Channel/><o:TiffData IFD="0" PlaneCount="6"/><o:Plane/>)"),
                    ::testing::EndsWith("OME>")));
  EXPECT_FALSE(is_ome_description("<scan>OME</scan>"));
}

TEST(Ome, PlanesFindTheirPages) {
  const std::string text =
      ome("<TiffData FirstC='1' PlaneCount='2'><UUID FileName='old.tif'>one</UUID></TiffData>"
          "<TiffData IFD='4'/><TiffData IFD='3' FirstZ='1'/>");
  const OmeStack stack = parse_ome(text, "a", kPage, 5);
  EXPECT_THAT(stack.pages, ElementsAre(4, 3, 0, 1));
  EXPECT_THAT(stack.warnings, ElementsAre(HasSubstr("1 of its pages")));
  EXPECT_THAT(updated_ome(text, {.type = PixelType::f32}, false),
              AllOf(HasSubstr(R"(Type="float" SignificantBits="32")"), Not(HasSubstr("UUID"))));
}

TEST(Ome, WhatCannotBeReadWholeIsRefused) {
  const auto error = [](const std::string& text) {
    return error_of([&] { parse_ome(text, "a", kPage, 4); });
  };
  EXPECT_THAT(error(ome("<TiffData><UUID>two</UUID></TiffData>")), HasSubstr("OME-TIFF set"));
  EXPECT_THAT(error("<OME><BinaryOnly/></OME>"), HasSubstr("OME-TIFF set"));
  EXPECT_THAT(error("<OME><Image/><Image/></OME>"), HasSubstr("2 images"));
  EXPECT_THAT(error(ome("<TiffData PlaneCount='3'/>")), HasSubstr("plane 4 no page"));
  EXPECT_THAT(error(ome("<TiffData/><TiffData IFD='1'/>")), HasSubstr("plane 1 two pages"));
  EXPECT_THAT(error(ome("<TiffData IFD='2' PlaneCount='4'/>")), HasSubstr("page 6 of 4"));
  EXPECT_THAT(error(ome("<TiffData FirstZ='2'/>")), HasSubstr("FirstZ"));
  EXPECT_THAT(error(ome("", "SizeZ='99999999999' SizeT='99999999999'")), HasSubstr("pages for only 4"));
  EXPECT_THAT(error(ome("").substr(0, 60)), HasSubstr("not well formed"));
  EXPECT_TRUE(is_ome_description(ome("").substr(0, 60)));
}

TEST(Tifffile, TheShapeMustBeThatOfThePages) {
  const auto letters = [](const std::string& text) {
    return tifffile_axes(text, {.stack = {6}, .height = 5, .width = 7}, false)
        .value_or(StackAxes{.letters = "none"})
        .letters;
  };
  EXPECT_EQ(letters(R"({"shape": [2, 1, 3, 5, 7, 1], "axes": "ETZYXS", "gain": NaN})"), "QZ");
  EXPECT_EQ(letters(R"({"shape": [2, 3, 5, 7]})"), "QQ");
  for (const char* text :
       {R"({"shape": [3, 5, 7]})", R"({"shape": [6, 7, 5]})", R"({"shape": [0]})", "[", "6", ""})
    EXPECT_EQ(letters(text), "none") << text;
}

TEST(FitsHeaders, OnlyDistancesAreSpacings) {
  const auto read = [](const FitsCards& cards) {
    ImageInfo info{.stack = {2}};
    read_fits_axes(cards, info);
    return info;
  };
  const ImageInfo volume = read({"CUNIT1  = 'deg'", "CDELT1  = 0.1", "CUNIT3  = 'mm      ' / a remark",
                                 "CDELT3  =   -2.0D-3 / another"});
  EXPECT_EQ(volume.axes, "Z");
  EXPECT_EQ(volume.spacing, Spacing{.z = 2});
  const ImageInfo spectra = read({"CTYPE3  = 'WAVE-LOG'", "CUNIT3  = 'nm'", "CDELT3  = 2"});
  EXPECT_EQ(spectra.axes, "Q");
  EXPECT_EQ(spectra.spacing, Spacing{});
  EXPECT_EQ(read({"CUNIT1  = 'um'", "CUNIT2  = 'um'", "CD1_1   = 3", "CD2_1   = 4"}).spacing,
            Spacing{.x = 5});
}

}  // namespace
}  // namespace bandwright::internal
