#include <algorithm>
#include <charconv>
#include <cmath>

#include "files/image/image_faults.h"
#include "files/image/pnm_scanner.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"

namespace bandwright::internal {
namespace {

/// Only the sign of the scale is used: programs disagree on what its size means.
bool means_big_endian(const InputFile& file, std::string_view text) {
  const char* end = text.data() + text.size();
  double scale = 0;
  const bool whole = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, scale).ptr == end;
  if (!whole || scale == 0 || !std::isfinite(scale)) fail_damaged(file, "its scale is 0, or not a number");
  return scale > 0;
}

void reverse_rows(Image& image) {
  const Index row = row_bytes(image.info());
  std::byte* top = image.bytes().data();
  for (std::byte* bottom = top + (image.info().height - 1) * row; top < bottom; top += row, bottom -= row) {
    std::swap_ranges(top, top + row, bottom);
  }
}

}  // namespace

LoadedImage read_pfm(InputFile& file) {
  PnmScanner scanner(file);
  ImageInfo info{.channels = scanner.mark() == 'F' ? 3 : 1, .type = PixelType::f32};
  info.width = scanner.side("its width");
  info.height = scanner.side("its height");
  const std::string scale = scanner.word("its scale");
  scanner.end_header();
  const bool is_big_endian = means_big_endian(file, scale);
  require_plausible(file, info, static_cast<double>(info.height) * static_cast<double>(row_bytes(info)));

  Image image(info, file.name());
  read_pixels(file, image.bytes());
  if (scanner.skip_space() != PnmScanner::kEnd)
    fail_damaged(file, "it holds more pixels than its header says");
  if (is_big_endian) swap_byte_order(image.bytes(), sizeof(float));
  reverse_rows(image);
  return {std::move(image)};
}

}  // namespace bandwright::internal
