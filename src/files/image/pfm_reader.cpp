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

void reverse_rows(std::span<std::byte> pixels, Index row) {
  std::byte* top = pixels.data();
  for (std::byte* bottom = top + pixels.size() - row; top < bottom; top += row, bottom -= row) {
    std::swap_ranges(top, top + row, bottom);
  }
}

class PfmReader final : public ImageReader {
 public:
  explicit PfmReader(InputFile file) : ImageReader(file.name()), file_(std::move(file)) {
    PnmScanner scanner(file_);
    ImageInfo info{.channels = scanner.mark() == 'F' ? 3 : 1, .type = PixelType::f32};
    info.width = scanner.side("its width");
    info.height = scanner.side("its height");
    const std::string scale = scanner.word("its scale");
    scanner.end_header();
    is_big_endian_ = means_big_endian(file_, scale);
    require_plausible(file_, info, static_cast<double>(info.height) * static_cast<double>(row_bytes(info)));
    start_ = file_.position();
    skip_pixels(file_, info.plane_bytes());
    if (scanner.skip_space() != PnmScanner::kEnd)
      fail_damaged(file_, "it holds more pixels than its header says");
    set_info(std::move(info));
  }

 private:
  void read_plane(Index, std::span<std::byte> to) override {
    read_pixels(file_, start_, to);
    if (is_big_endian_) swap_byte_order(to, sizeof(float));
    reverse_rows(to, row_bytes(info()));
  }

  InputFile file_;
  Index start_ = 0;
  bool is_big_endian_ = false;
};

}  // namespace

std::unique_ptr<ImageReader> open_pfm(InputFile file) { return std::make_unique<PfmReader>(std::move(file)); }

}  // namespace bandwright::internal
