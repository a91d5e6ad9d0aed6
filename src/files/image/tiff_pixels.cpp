#include "files/image/tiff_pixels.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "files/image/sample_bytes.h"
#include "files/image/tiff_chunks.h"
#include "files/input_faults.h"

namespace bandwright::internal {
namespace {

void read_through_palette(TiffInput& tiff, const TiffPage& page, std::span<std::byte> pixels) {
  const std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0) {
    fail_damaged(tiff.file(), "its palette is missing");
  }
  const std::array palette = {red, green, blue};
  // Entries should have 16 bits, but old programs wrote 8.
  const bool is_wide = std::ranges::any_of(palette, [&](const std::uint16_t* entries) {
    return *std::max_element(entries, entries + (1 << page.bits)) > 255;
  });

  // A pixel is longer than what it comes from, so working from the end overwrites nothing still needed.
  const Index count = page.info.height * page.info.width, stored_bytes = page.samples * page.sample_bytes();
  read_chunks(tiff, page, pixels.first(count * stored_bytes));
  for (Index i = count; i-- > 0;) {
    const std::byte* stored = &pixels[i * stored_bytes];
    std::byte* pixel = &pixels[i * page.info.channels];
    const int index =
        std::to_integer<int>(stored[0]) | (page.bits > 8 ? std::to_integer<int>(stored[1]) << 8 : 0);
    if (page.samples == 2) pixel[3] = stored[1];
    for (int c = 0; c < 3; ++c) pixel[c] = static_cast<std::byte>(palette[c][index] >> (is_wide ? 8 : 0));
  }
}

/// libtiff's own conversion, which knows the subsampling and the coefficients.
void read_through_rgba(TiffInput& tiff, const TiffPage& page, std::span<std::byte> pixels) {
  const ImageInfo& info = page.info;
  Image rgba({.height = info.height, .width = info.width, .channels = 4}, tiff.file().name());
  tiff.decode([&] {
    // Asking for the page's own orientation leaves the rows as they are stored.
    return TIFFReadRGBAImageOriented(tiff.get(), info.width, info.height,
                                     samples_in<std::uint32_t>(rgba.bytes()).data(), page.orientation,
                                     1) != 0;
  });
  for (Index i = 0; i < info.height * info.width; ++i) std::memcpy(&pixels[3 * i], &rgba.bytes()[4 * i], 3);
}

template <class Sample>
void invert_grey(const ImageInfo& info, std::span<Sample> samples) {
  const auto white = static_cast<Sample>(full_scale_of(info));
  for (std::size_t i = 0; i < samples.size(); i += info.channels) samples[i] = white - samples[i];
}

}  // namespace

void read_page(TiffInput& tiff, const TiffPage& page, std::span<std::byte> pixels) {
  if (page.photometric == PHOTOMETRIC_PALETTE) {
    read_through_palette(tiff, page, pixels);
  } else if (page.photometric != PHOTOMETRIC_YCBCR) {
    read_chunks(tiff, page, pixels);
    interpret_samples(tiff, page, pixels);
  } else if (page.compression == COMPRESSION_JPEG && !page.is_planar) {
    TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    read_chunks(tiff, page, pixels);
  } else {
    read_through_rgba(tiff, page, pixels);
  }
}

void interpret_samples(const TiffInput& tiff, const TiffPage& page, std::span<std::byte> samples) {
  const ImageInfo& info = page.info;
  if (info.wide_integer) integers_to_doubles(tiff.file().name(), *info.wide_integer, samples);
  if (!is_unsigned(info.type)) return;
  if (page.bits < 8) {
    const int highest = (1 << page.bits) - 1;
    std::array<std::uint8_t, 128> levels{};
    for (int level = 0; level <= highest; ++level) levels[level] = (level * 255 + highest / 2) / highest;
    for (std::uint8_t& sample : samples_in<std::uint8_t>(samples)) sample = levels[sample];
  }
  if (page.photometric != PHOTOMETRIC_MINISWHITE) return;
  with_pixel_type(info.type, [&]<class Sample>(Sample) { invert_grey(info, samples_in<Sample>(samples)); });
}

}  // namespace bandwright::internal
