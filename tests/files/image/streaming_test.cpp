#include <algorithm>

#include "files/image/pictures.h"
#include "files/image/tiff_header.h"

namespace bandwright::internal {
namespace {

using Streaming = InFolder;

const ImageInfo kHyperstack{.stack = {2, 3},
                            .axes = "TZ",
                            .height = 5,
                            .width = 7,
                            .type = PixelType::u16,
                            .spacing = {.x = 0.25, .y = 0.5, .z = 2}};

std::span<const std::byte> planes_of(const Image& image, Index first, Index count) {
  return image.bytes().subspan(first * image.info().plane_bytes(), count * image.info().plane_bytes());
}

void expect_planes(ImageReader& reader, const Image& image, Index first, Index count) {
  std::vector<std::byte> bytes(count * image.info().plane_bytes());
  reader.read(first, count, bytes);
  EXPECT_TRUE(std::ranges::equal(bytes, planes_of(image, first, count))) << reader.name() << " " << first;
}

TEST_F(Streaming, PlanesAreWrittenInPiecesAndReadInAnyOrder) {
  const Image stack = noise_picture(kHyperstack);
  for (const char* name : {"a.pgm", "a.tif", "a.ome.tif", "a.fits", "a.npy"}) {
    OutputFile file(at(name));
    const auto writer = create_image(file, plan_image_output(at(name), stack.info(), {}));
    writer->write(planes_of(stack, 0, 1));
    writer->write(planes_of(stack, 1, 5));
    writer->commit();
    const FedPipe pipe(contents_of(at(name)));
    for (const Path& path : {at(name), pipe.path()}) {
      const auto reader = open_image(InputFile(path));
      for (const Index first : {4, 0, 2, 2, 3}) expect_planes(*reader, stack, first, 2);
    }
  }
}

TEST_F(Streaming, ALonePictureCanBeReadTwice) {
  for (const char* name : {"a.png", "a.jpg", "a.pfm"}) {
    const PixelType type = name == "a.pfm"s ? PixelType::f32 : PixelType::u8;
    const Image picture =
        read_picture(write_picture(at(name), noise_picture({.height = 9, .width = 8, .type = type})));
    const auto reader = open_image(InputFile(at(name)));
    for (int round = 0; round < 2; ++round) expect_planes(*reader, picture, 0, 1);
  }
}

TEST_F(Streaming, PlanesThatDoNotExistAreRefused) {
  const Image stack = noise_picture(kHyperstack);
  OutputFile file(at("a.tif"));
  const auto writer = create_image(file, plan_image_output(at("a.tif"), stack.info(), {}));
  writer->write(planes_of(stack, 0, 5));
  EXPECT_THAT(error_of([&] { writer->commit(); }), HasSubstr("5 of its 6 planes"));
  EXPECT_THAT(error_of([&] { writer->write(planes_of(stack, 0, 2)); }), HasSubstr("remaining planes"));
  EXPECT_THAT(listing(), IsEmpty());

  const auto reader = open_image(InputFile(write_picture(at("b.tif"), stack)));
  std::vector<std::byte> bytes(stack.info().plane_bytes());
  EXPECT_THAT(error_of([&] { reader->read(6, 1, bytes); }), HasSubstr("from plane 6"));
}

TEST_F(Streaming, AFileThatShrinksIsAnError) {
  for (const char* name : {"a.pgm", "a.tif", "a.fits", "a.npy"}) {
    const auto reader = open_image(InputFile(write_picture(at(name), noise_picture(kHyperstack))));
    std::filesystem::resize_file(at(name), 200);
    std::vector<std::byte> bytes(kHyperstack.plane_bytes());
    EXPECT_THAT(error_of([&] { reader->read(5, 1, bytes); }), HasSubstr("it shrank")) << name;
  }
}

TEST_F(Streaming, AxesAndSpacingSurviveInEveryOrder) {
  ImageInfo info = kHyperstack;
  info.stack = {2, 3, 4};
  info.axes = "CTZ";
  do {
    for (const char* name : {"a.tif", "a.ome.tiff", "a.fts"}) {
      EXPECT_THAT(plan_image_output(name, info, {}).warnings, IsEmpty());
      const ImageInfo kept = read_picture(write_picture(at(name), noise_picture(info))).info();
      EXPECT_EQ(kept.stack, info.stack) << name;
      EXPECT_EQ(kept.axes, info.axes) << name;
      EXPECT_EQ(kept.spacing, info.spacing) << name << info.axes;
    }
  } while (std::ranges::next_permutation(info.axes).found);
}

TEST_F(Streaming, AHyperstackPastFourGibibytesHasOneDirectory) {
  ImageInfo info = kHyperstack;
  info.height = info.width = 20'000;
  EXPECT_EQ(tiff_variant_for(plan_image_output("a.tif", info, {}).info), TiffVariant::one_directory);
  EXPECT_EQ(tiff_variant_for(plan_image_output("a.ome.tif", info, {}).info), TiffVariant::big);

  const Image stack = noise_picture(kHyperstack);
  OutputFile file(at("a.tif"));
  write_tiff_header(file, plan_image_output("a.tif", kHyperstack, {}).info, TiffVariant::one_directory);
  file.write(stack.bytes());
  file.commit();
  const auto reader = open_image(InputFile(at("a.tif")));
  EXPECT_EQ(reader->info().stack, kHyperstack.stack);
  for (const Index first : {5, 0}) expect_planes(*reader, stack, first, 1);
}

}  // namespace
}  // namespace bandwright::internal
