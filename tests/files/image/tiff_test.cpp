#include <tiffio.h>

#include <map>

#include "files/byte_order.h"
#include "files/image/pictures.h"
#include "files/image/tiff_header.h"

namespace bandwright::internal {
namespace {

using enum PixelType;

/// For libtiff to write.
struct Page {
  int width = 1;
  int height = 1;
  std::vector<std::string> chunks;  ///< Strips or tiles, before compression.
  std::map<int, int> tags;          ///< Those of one integer. The default is a grey byte.
  std::function<void(TIFF*)> set_more = [](TIFF*) {};
};

std::string text_of(const Image& image) {
  return {reinterpret_cast<const char*>(image.bytes().data()), image.bytes().size()};
}

std::function<void(TIFF*)> described_as(const char* text) {
  return [=](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, text); };
}

class Tiff : public InFolder {
 protected:
  Path write(std::vector<Page> pages, const char* mode = "w") {
    TIFF* tiff = TIFFOpen(at("in.tif").c_str(), mode);
    for (Page& page : pages) {
      page.tags.insert({{TIFFTAG_IMAGEWIDTH, page.width},
                        {TIFFTAG_IMAGELENGTH, page.height},
                        {TIFFTAG_BITSPERSAMPLE, 8},
                        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG}});
      for (const auto& [tag, value] : page.tags) TIFFSetField(tiff, tag, value);
      page.set_more(tiff);
      const auto put_chunk = TIFFIsTiled(tiff) != 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
      for (int index = 0; std::string & chunk : page.chunks)
        EXPECT_GT(put_chunk(tiff, index++, chunk.data(), std::ssize(chunk)), 0);
      TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
    return at("in.tif");
  }

  Image read(const Page& page, const char* mode = "w") { return read_picture(write({page}, mode)); }
  std::string error(const Page& page) { return error_of_picture(write({page})); }
};

TEST_F(Tiff, SamplesOfAnyWidthAreUnpackedInEitherByteOrder) {
  const auto expect = [&](int bits, int format, const std::string& rows, PixelType type,
                          std::optional<double> maximum, const std::vector<double>& values) {
    for (const char* mode : {"wl", "wb"}) {
      const Image image = read({std::max<int>(values.size() / 2, 1),
                                2,
                                {rows},
                                {{TIFFTAG_BITSPERSAMPLE, bits}, {TIFFTAG_SAMPLEFORMAT, format}}},
                               mode);
      EXPECT_EQ(values_of(image), values) << bits << mode;
      EXPECT_EQ(image.info().type, type) << bits;
      EXPECT_EQ(image.info().maximum, maximum) << bits;
    }
  };
  expect(1, SAMPLEFORMAT_UINT, "\x80\x40", u8, {}, {255, 0, 0, 255});
  expect(4, SAMPLEFORMAT_UINT, "\x1F\x02", u8, {}, {17, 255, 0, 34});
  expect(12, SAMPLEFORMAT_UINT, "\x12\x30\xFF\xF0", u16, 4095, {0x123, 4095});
  expect(12, SAMPLEFORMAT_INT, "\xFF\xE7\xFF\x80\x00\x01"s, s16, {}, {-2, 2047, -2048, 1});
  expect(24, SAMPLEFORMAT_UINT, "\1\2\3\4\5\6", u32, 0xFFFFFF, {0x030201, 0x060504});
  expect(16, SAMPLEFORMAT_IEEEFP, "\0\x3C\0\xC1"s, f32, {}, {1, -2.5});
  expect(64, SAMPLEFORMAT_INT, little_endian(Index{-3}, 8) + little_endian(Index{1} << 40, 8), f64, {},
         {-3, 0x1p40});
}

TEST_F(Tiff, PlanarTilesOverhangTheEdges) {
  const Image picture = noise_picture({.height = 20, .width = 17, .channels = 3, .type = u16});
  const std::string bytes = text_of(picture);
  std::vector<std::string> tiles(12, std::string(512, 'x'));
  for (int i = 0; i < 20 * 17 * 3; ++i) {
    const int y = i / 3 / 17, x = i / 3 % 17;
    tiles[i % 3 * 4 + y / 16 * 2 + x / 16].replace(2 * (y % 16 * 16 + x % 16), 2, bytes, 2 * i, 2);
  }
  for (const int compression :
       {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
    const Page page{17,
                    20,
                    tiles,
                    {{TIFFTAG_BITSPERSAMPLE, 16},
                     {TIFFTAG_SAMPLESPERPIXEL, 3},
                     {TIFFTAG_COMPRESSION, compression},
                     {TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE},
                     {TIFFTAG_TILEWIDTH, 16},
                     {TIFFTAG_TILELENGTH, 16}}};
    EXPECT_EQ(values_of(read(page, "wb8")), values_of(picture)) << compression;
  }
}

TEST_F(Tiff, PalettesBecomeRgb) {
  for (const int scale : {1, 257}) {
    const auto palette = [=](TIFF* tiff) {
      std::array<std::uint16_t, 6> entries = {1, 2, 3, 4, 5, 6};
      for (std::uint16_t& entry : entries) entry *= scale;
      TIFFSetField(tiff, TIFFTAG_COLORMAP, entries.data(), &entries[2], &entries[4]);
    };
    const Page page{
        2, 1, {"\x80"}, {{TIFFTAG_BITSPERSAMPLE, 1}, {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE}}, palette};
    EXPECT_THAT(values_of(read(page)), ElementsAre(2, 4, 6, 1, 3, 5));
  }
}

TEST_F(Tiff, MinIsWhiteIsInvertedButItsAlphaIsNot) {
  const Image image = read({1,
                            1,
                            {"\1\2"},
                            {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}, {TIFFTAG_SAMPLESPERPIXEL, 2}},
                            [](TIFF* tiff) {
                              const std::uint16_t kind = EXTRASAMPLE_UNASSALPHA;
                              TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &kind);
                            }});
  EXPECT_TRUE(image.info().has_alpha);
  EXPECT_THAT(values_of(image), ElementsAre(254, 2));
}

TEST_F(Tiff, YCbCrBecomesRgb) {
  std::map<int, int> tags = {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_YCBCR}, {TIFFTAG_SAMPLESPERPIXEL, 3}};
  // Four lumas share the two chromas.
  EXPECT_THAT(values_of(read({2, 2, {"\1\2\3\4\x80\x80"}, tags})),
              ElementsAreArray({1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4}));
  const Image ramp = ramp_picture({.height = 30, .width = 41, .channels = 3});
  tags.insert({{TIFFTAG_COMPRESSION, COMPRESSION_JPEG}, {TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB}});
  EXPECT_LE(largest_difference(read({41, 30, {text_of(ramp)}, tags}), ramp), 6);
}

TEST_F(Tiff, EveryOrientationIsTurnedUpright) {
  const Image stored = noise_picture({.height = 3, .width = 5});
  for (int orientation = 1; orientation <= 8; ++orientation) {
    EXPECT_EQ(values_of(read({5, 3, {text_of(stored)}, {{TIFFTAG_ORIENTATION, orientation}}})),
              as_shown(stored, orientation));
  }
}

TEST_F(Tiff, EqualPagesMakeAStackAndThumbnailsAreSkipped) {
  const Page thumbnail{1, 1, {"x"}, {{TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE}}};
  const Image stack = read_picture(write({thumbnail, {2, 1, {"\1\2"}}, thumbnail, {2, 1, {"\3\4"}}}));
  EXPECT_THAT(stack.info().stack, ElementsAre(2));
  EXPECT_THAT(values_of(stack), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(values_of(read(thumbnail)), ElementsAre('x'));
  EXPECT_THAT(error_of_picture(write({{2, 1, {"ab"}}, {1, 2, {"ab"}}})), HasSubstr("page 2 is 1x2"));
}

TEST_F(Tiff, AStackInOneDirectoryIsNeverReadAsOnePlane) {
  // The strip is longer than its page, as it holds all three.
  Page page{1, 1, {"\1\0\2\0\3\0"s}, {{TIFFTAG_BITSPERSAMPLE, 16}}, described_as("ImageJ=1.54\nimages=3\n")};
  EXPECT_THAT(values_of(read(page, "wb")), ElementsAre(1, 2, 3));
  page.set_more = described_as("ImageJ=1.54\nimages=99999999999\n");
  EXPECT_THAT(error(page), HasSubstr("truncated"));
  page.tags[TIFFTAG_COMPRESSION] = COMPRESSION_LZW;
  EXPECT_THAT(error(page), HasSubstr("ImageJ stack"));
  page.set_more = described_as(R"({"shape": [3, 1, 1], "truncated": true})");
  EXPECT_THAT(error(page), HasSubstr("tifffile"));
}

TEST_F(Tiff, FaultsAreNamed) {
  EXPECT_THAT(
      error({1, 1, {"abc"}, {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_CIELAB}, {TIFFTAG_SAMPLESPERPIXEL, 3}}}),
      HasSubstr("L*a*b*"));
  EXPECT_THAT(
      error({1, 1, {"abcd"}, {{TIFFTAG_BITSPERSAMPLE, 32}, {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_COMPLEXINT}}}),
      HasSubstr("complex"));
  for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
    EXPECT_THAT(error({60'000, 60'000, {"abc"}, {{TIFFTAG_COMPRESSION, compression}}}),
                HasSubstr("60000x60000"));
  }
  EXPECT_THAT(error({9, 9, {"abc"}, {{TIFFTAG_COMPRESSION, COMPRESSION_LZW}}}), HasSubstr("libtiff says"));
}

TEST_F(Tiff, ADamagedJpegStripIsNotFilledIn) {
  const Image noise = noise_picture({.height = 32, .width = 32});
  std::string bytes =
      contents_of(write({{32, 32, {text_of(noise)}, {{TIFFTAG_COMPRESSION, COMPRESSION_JPEG}}}}));
  EXPECT_THAT(error_of_picture(put("in.tif", bytes.replace(200, 2, "\xFF\xD9"))), HasSubstr("damaged"));
}

TEST_F(Tiff, BigTiffIsWrittenFromFourGibibytesOn) {
  EXPECT_EQ(tiff_variant_for({.height = 65'000, .width = 65'536}), TiffVariant::classic);
  EXPECT_EQ(tiff_variant_for({.height = 65'535, .width = 65'536}), TiffVariant::big);
  const Image stack =
      noise_picture({.stack = {2}, .axes = "Q", .height = 300, .width = 200, .channels = 3, .type = s16});
  OutputFile file(at("big.tif"));
  write_tiff_header(file, stack.info(), TiffVariant::big);
  file.write(stack.bytes());
  file.commit();
  const Image image = read_picture(at("big.tif"));
  EXPECT_EQ(image.info(), stack.info());
  EXPECT_EQ(largest_difference(image, stack), 0);
}

TEST_F(Tiff, TheMeaningOfChannelsSurvives) {
  for (const ImageInfo& info : std::vector<ImageInfo>{
           {.height = 2, .width = 3, .channels = 5, .has_alpha = true, .colour_model = ColourModel::cmyk},
           {.height = 2, .width = 3, .channels = 7, .colour_model = ColourModel::bands},
           {.height = 2, .width = 3, .channels = 4, .has_alpha = true, .premultiplied = true},
           {.height = 2, .width = 3, .channels = 4},
           {.height = 2, .width = 3, .type = f64, .wide_integer = WideInteger::s64}}) {
    EXPECT_EQ(read_picture(write_picture(at("out.tif"), ramp_picture(info))).info(), info);
  }
}

}  // namespace
}  // namespace bandwright::internal
