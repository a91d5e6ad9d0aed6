#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "files/image/image_faults.h"
#include "files/image/pnm_scanner.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"

namespace bandwright::internal {
namespace {

/// How one image is stored. It may differ from image to image.
struct Raster {
  Index start = 0;
  bool is_plain = false;
  bool is_bitmap = false;  ///< A PBM, where 1 is black.
};

ImageInfo read_header(PnmScanner& scanner, char kind, bool is_bitmap) {
  ImageInfo info{.channels = kind == '3' || kind == '6' ? 3 : 1};
  info.width = scanner.side("its width");
  info.height = scanner.side("its height");
  const Index maxval = is_bitmap ? 255 : scanner.number("its maxval", 1, 65535);
  info.type = maxval > 255 ? PixelType::u16 : PixelType::u8;
  if (maxval != 255 && maxval != 65535) info.maximum = maxval;
  scanner.end_header();
  return info;
}

/// Gives `take` the index and the value of each sample of a plain image.
template <class Take>
void scan_plain(PnmScanner& scanner, const ImageInfo& info, const Raster& raster, const Take& take) {
  const auto maxval = static_cast<Index>(full_scale_of(info));
  for (Index i = 0; i < info.height * info.width * info.channels; ++i) {
    take(i, raster.is_bitmap ? (scanner.bit("a pixel") ? 0 : 255) : scanner.number("a sample", 0, maxval));
  }
}

void skip_raster(InputFile& file, PnmScanner& scanner, const ImageInfo& info, const Raster& raster) {
  const double samples = static_cast<double>(info.width) * static_cast<double>(info.height) * info.channels;
  require_plausible(file, info, raster.is_bitmap ? samples / 8 : samples * bytes_of(info.type));
  if (raster.is_plain) {
    scan_plain(scanner, info, raster, [](Index, Index) {});
  } else {
    skip_pixels(file, raster.is_bitmap ? divide_up(info.width, 8) * info.height : info.plane_bytes());
  }
}

class PnmReader final : public ImageReader {
 public:
  explicit PnmReader(InputFile file) : ImageReader(file.name()), file_(std::move(file)) {
    PnmScanner scanner(file_);
    ImageInfo first;
    while (scanner.skip_space() != PnmScanner::kEnd) {
      const char kind = scanner.mark();
      // To ignore the surplus would be to misread a file whose width or maxval is wrong.
      if (kind < '1' || kind > '6') fail_damaged(file_, "it holds more pixels than its header says");
      const bool is_bitmap = kind == '1' || kind == '4';
      const ImageInfo info = read_header(scanner, kind, is_bitmap);
      if (rasters_.empty()) first = info;
      rasters_.push_back({.start = file_.position(), .is_plain = kind <= '3', .is_bitmap = is_bitmap});
      require_alike(file_, "image", std::ssize(rasters_), first, info);
      skip_raster(file_, scanner, info, rasters_.back());
    }
    if (rasters_.size() > 1) first.stack = {std::ssize(rasters_)};
    set_info(std::move(first));
  }

 private:
  void read_plane(Index plane, std::span<std::byte> to) override {
    const Raster& raster = rasters_[plane];
    if (raster.is_bitmap && !raster.is_plain) {
      read_packed_bits(raster, to);
    } else if (info().type == PixelType::u8) {
      read_samples<std::uint8_t>(raster, to);
    } else {
      read_samples<std::uint16_t>(raster, to);
    }
  }

  void read_packed_bits(const Raster& raster, std::span<std::byte> pixels) const {
    const Index width = info().width, packed_row = divide_up(width, 8);
    read_pixels(file_, raster.start, pixels.first(packed_row * info().height));
    // From the end, so that no pixel replaces bits that are still needed.
    for (Index y = info().height; y-- > 0;) {
      for (Index x = width; x-- > 0;) {
        const bool black = (std::to_integer<int>(pixels[y * packed_row + x / 8]) & 0x80 >> x % 8) != 0;
        pixels[y * width + x] = black ? std::byte{0} : std::byte{255};
      }
    }
  }

  template <class Sample>
  void read_samples(const Raster& raster, std::span<std::byte> to) {
    const std::span<Sample> samples = samples_in<Sample>(to);
    if (raster.is_plain) {
      file_.seek(raster.start);
      PnmScanner scanner(file_);
      scan_plain(scanner, info(), raster, [&](Index i, Index value) { samples[i] = value; });
      return;
    }
    read_pixels(file_, raster.start, to);
    swap_byte_order(to, sizeof(Sample));
    if (!info().maximum) return;
    Sample highest = 0;
    for (const Sample sample : samples) highest = std::max(highest, sample);
    if (highest <= *info().maximum) return;
    fail_damaged(file_, fmt::format("a sample is {}, above its maxval of {}", highest, *info().maximum));
  }

  InputFile file_;
  std::vector<Raster> rasters_;
};

}  // namespace

std::unique_ptr<ImageReader> open_pnm(InputFile file) { return std::make_unique<PnmReader>(std::move(file)); }

}  // namespace bandwright::internal
