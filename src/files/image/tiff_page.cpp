#include "files/image/tiff_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "files/image/exif.h"
#include "files/image/image_faults.h"
#include "files/image/sample_bytes.h"

namespace bandwright::internal {
namespace {

using enum PixelType;

[[noreturn]] void refuse(const TiffInput& tiff, std::string_view what) {
  fail_unreadable(tiff.file(), fmt::format("a TIFF {}", what), "save it as a plain grey or RGB TIFF");
}

void set_type(const TiffInput& tiff, TiffPage& page) {
  const int bits = page.bits;
  ImageInfo& info = page.info;
  if (page.format == SAMPLEFORMAT_IEEEFP) {
    if (bits != 16 && bits != 32 && bits != 64) refuse(tiff, fmt::format("of {}-bit floats", bits));
    info.type = bits == 64 ? f64 : f32;
    return;
  }
  if (page.format != SAMPLEFORMAT_UINT && page.format != SAMPLEFORMAT_INT) refuse(tiff, "of complex numbers");
  if (bits < 1 || bits > 64) refuse(tiff, fmt::format("of {}-bit integers", bits));
  if (bits > 32) {
    info.type = f64;
    info.wide_integer = page.format == SAMPLEFORMAT_INT ? WideInteger::s64 : WideInteger::u64;
    return;
  }
  info.type = integer_type(bits, page.format == SAMPLEFORMAT_INT);
  if (is_unsigned(info.type) && bits > 8 && bits != 16 && bits != 32) info.maximum = std::exp2(bits) - 1;
}

void set_alpha(const TiffInput& tiff, TiffPage& page) {
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) == 0 || count == 0) return;
  const auto is_alpha = [](int kind) { return kind != EXTRASAMPLE_UNSPECIFIED; };
  page.info.has_alpha = is_alpha(kinds[count - 1]);
  page.info.premultiplied = kinds[count - 1] == EXTRASAMPLE_ASSOCALPHA;
  page.has_inner_alpha = std::any_of(kinds, kinds + count - 1, is_alpha);
}

bool is_subsampled(const TiffInput& tiff) {
  std::uint16_t across = 1, down = 1;
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_YCBCRSUBSAMPLING, &across, &down);
  return across > 1 || down > 1;
}

/// Returns how many channels the colours need.
int set_colours(const TiffInput& tiff, TiffPage& page) {
  ImageInfo& info = page.info;
  switch (page.photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
      if (info.colour_channels() >= 3) info.colour_model = ColourModel::bands;
      return 1;
    case PHOTOMETRIC_RGB: return 3;
    case PHOTOMETRIC_YCBCR:
      if (info.type != u8 || page.bits != 8 || page.samples != 3 || (page.is_planar && is_subsampled(tiff))) {
        refuse(tiff, "in an unusual kind of YCbCr");
      }
      return 3;
    case PHOTOMETRIC_PALETTE:
      if (page.format != SAMPLEFORMAT_UINT || page.bits > 16 || page.samples > (page.bits == 8 ? 2 : 1)) {
        refuse(tiff, "with an unusual kind of palette");
      }
      info.channels += 2;
      info.type = u8;
      info.maximum.reset();
      return 3;
    case PHOTOMETRIC_SEPARATED:
      if (tiff.field<std::uint16_t>(TIFFTAG_INKSET, INKSET_CMYK) != INKSET_CMYK)
        refuse(tiff, "of inks other than CMYK");
      info.colour_model = ColourModel::cmyk;
      return 4;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB: refuse(tiff, "in L*a*b* colours");
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV: refuse(tiff, "in LogLuv colours");
    case PHOTOMETRIC_CFA: refuse(tiff, "of a camera's raw mosaic");
    default: refuse(tiff, fmt::format("with photometric interpretation {}", page.photometric));
  }
}

/// In full, where libtiff gives a float.
double fraction(const TiffInput& tiff, std::uint32_t tag, double fallback) {
  const float rounded = tiff.field(tag, 0.0F);
  if (rounded == 0) return fallback;
  const std::string parts = tiff.stored_values(tag);
  if (parts.size() != 8) return rounded;
  const double exact = static_cast<double>(tiff.number_in(parts.substr(0, 4))) /
                       static_cast<double>(tiff.number_in(parts.substr(4)));
  // The tag may have another type of that size.
  return std::abs(exact / rounded - 1) < 1e-6 ? exact : rounded;
}

}  // namespace

std::string colour_table_of(const TiffInput& tiff) {
  std::string table = tiff.stored_values(TIFFTAG_COLORMAP);
  if (table.size() % 6 != 0) return {};
  if (TIFFIsBigEndian(tiff.get()) != 0) swap_byte_order(std::as_writable_bytes(std::span(table)), 2);
  return table;
}

void add_calibration(const TiffInput& tiff, ImageInfo& info) {
  const double x = fraction(tiff, TIFFTAG_XRESOLUTION, 0);
  info.resolution = tiff_resolution(x, fraction(tiff, TIFFTAG_YRESOLUTION, x),
                                    tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH));
  // That is what a writer puts where it knows none.
  if (info.resolution == Resolution{1, 1}) info.resolution.reset();
  std::uint32_t size = 0;
  const std::byte* profile = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &size, &profile) != 0) {
    info.icc_profile.assign(profile, profile + size);
  }
}

TiffPage describe_page(const TiffInput& tiff, TiffValues values) {
  const auto small = [&](std::uint32_t tag, std::uint16_t fallback) -> int {
    return tiff.field(tag, fallback);
  };
  TiffPage page;
  page.samples = small(TIFFTAG_SAMPLESPERPIXEL, 1);
  page.bits = small(TIFFTAG_BITSPERSAMPLE, 1);
  page.format = small(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  if (page.format == SAMPLEFORMAT_VOID) page.format = SAMPLEFORMAT_UINT;
  page.photometric = small(TIFFTAG_PHOTOMETRIC, page.samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  page.compression = small(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  page.orientation = small(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  if (values == TiffValues::as_stored) {
    page.orientation = ORIENTATION_TOPLEFT;
    page.is_as_stored =
        page.samples == 1 && page.photometric <= PHOTOMETRIC_PALETTE && page.photometric != PHOTOMETRIC_RGB;
    if (page.is_as_stored) page.photometric = PHOTOMETRIC_MINISBLACK;
  }
  page.is_planar =
      page.samples > 1 && small(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
  page.info = {.height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH, 0),
               .width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH, 0),
               .channels = page.samples};

  if (page.info.height == 0 || page.info.width == 0)
    fail_damaged(tiff.file(), "one of its pages has no pixels");
  if (TIFFIsCODECConfigured(page.compression) == 0) {
    refuse(tiff, fmt::format("with compression {}, unknown to this libtiff", page.compression));
  }
  if (tiff.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) > 1) refuse(tiff, "with a volume in one page");
  set_type(tiff, page);
  set_alpha(tiff, page);
  const int needed = set_colours(tiff, page);
  if (page.info.colour_channels() < needed)
    fail_damaged(tiff.file(), "it has too few channels for its colours");
  return page;
}

}  // namespace bandwright::internal
