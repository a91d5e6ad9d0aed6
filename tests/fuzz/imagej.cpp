// ImageJ's description and private tags, and tifffile's description.
#include "files/image/imagej_blocks.h"
#include "files/image/imagej_description.h"
#include "files/image/tifffile_description.h"
#include "fuzzing.h"

namespace bandwright::internal {

namespace {

void try_description(std::string_view text) {
  ImagejDescription description(text);
  static_cast<void>(description.frame_seconds());
  static_cast<void>(description.means_signed());
  description.set_spacing(description.spacing({.x = 2, .y = 3}));
  const Index planes = description.images();
  if (const auto axes = planes > 0 ? description.axes(planes, 1) : std::nullopt) {
    Index product = 1;
    for (const Index length : axes->lengths) product *= length;
    expect(product == planes, "the axes make up the planes");
    if (is_in_imagej_order(axes->letters)) description.set_axes(*axes);
  }
  description.erase_function();
  expect(is_imagej_description(description.text()), "ImageJ knows what we write");
}

void try_blocks(std::string_view bytes) {
  const std::size_t cut = bytes.find("IJIJ");
  if (cut == std::string_view::npos) return;
  for (const bool is_big_endian : {false, true}) {
    const auto blocks =
        parse_imagej_blocks({std::string(bytes.substr(0, cut)),
                             (is_big_endian ? "IJIJ" : "JIJI") + std::string(bytes.substr(cut + 4))},
                            is_big_endian);
    if (blocks && !blocks->empty())
      expect(parse_imagej_blocks(imagej_tags(*blocks), false) == blocks, "blocks survive being written");
  }
}

}  // namespace

void fuzz(std::string_view bytes) {
  if (is_imagej_description(bytes)) try_description(bytes);
  try_blocks(bytes);
  if (!is_tifffile_description(bytes)) return;
  names_samples(bytes);
  has_own_keys(bytes);
  for (const int channels : {1, 3})
    tifffile_axes(bytes, {.stack = {6}, .axes = "Q", .height = 4, .width = 5, .channels = channels}, false);
}

}  // namespace bandwright::internal
