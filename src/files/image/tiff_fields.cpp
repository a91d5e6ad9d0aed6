#include "files/image/tiff_fields.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "files/byte_order.h"
#include "files/image/sample_bytes.h"
#include "files/image/tiff_notes.h"

namespace bandwright::internal {
namespace {

TiffField shorts(Index value, Index count = 1) {
  return tiff_integers(TIFF_SHORT, std::vector(count, value));
}

TiffField bytes_as(TIFFDataType type, int size, std::string bytes) {
  return {type, std::ssize(bytes) / size, std::move(bytes)};
}

/// By continued fractions, which give back the fraction that a value was read from.
TiffField rational(double value) {
  constexpr double kLargest = kLargestTiffLong;
  value = std::clamp(value, 1 / kLargest, kLargest);
  double top = 1, bottom = 0, last_top = 0, last_bottom = 1;
  for (double rest = value; bottom == 0 || std::abs(top / bottom / value - 1) > 1e-15;) {
    const double whole = std::floor(rest);
    if (std::max(whole * top + last_top, whole * bottom + last_bottom) > kLargest) break;
    last_top = std::exchange(top, whole * top + last_top);
    last_bottom = std::exchange(bottom, whole * bottom + last_bottom);
    if (rest == whole) break;
    rest = 1 / (rest - whole);
  }
  return bytes_as(TIFF_RATIONAL, 8,
                  little_endian(std::llround(top), 4) + little_endian(std::llround(bottom), 4));
}

/// ImageJ also gives wider samples a table of 256 colours, which is then no palette.
void add_appearance(TiffFields& fields, const ImageInfo& info) {
  const TiffNotes& notes = tiff_notes_of(info);
  if (notes.zero_is_white) fields[TIFFTAG_PHOTOMETRIC] = shorts(PHOTOMETRIC_MINISWHITE);
  if (notes.colour_table.empty()) return;
  fields[TIFFTAG_COLORMAP] = bytes_as(TIFF_SHORT, 2, notes.colour_table);
  if (is_unsigned(info.type) && std::ssize(notes.colour_table) == 6 * std::llround(highest_of(info.type) + 1))
    fields[TIFFTAG_PHOTOMETRIC] = shorts(PHOTOMETRIC_PALETTE);
}

void add_colours(TiffFields& fields, const ImageInfo& info) {
  const bool is_cmyk = info.colour_model == ColourModel::cmyk;
  const bool is_rgb = info.colour_model == ColourModel::grey_or_rgb && info.colour_channels() >= 3;
  fields[TIFFTAG_PHOTOMETRIC] = shorts(is_cmyk  ? PHOTOMETRIC_SEPARATED
                                       : is_rgb ? PHOTOMETRIC_RGB
                                                : PHOTOMETRIC_MINISBLACK);
  const int colours = is_cmyk ? 4 : is_rgb ? 3 : 1;
  std::vector<Index> extras(std::max(info.channels - colours, 0), EXTRASAMPLE_UNSPECIFIED);
  if (extras.empty()) return;
  if (info.has_alpha) extras.back() = info.premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
  fields[TIFFTAG_EXTRASAMPLES] = tiff_integers(TIFF_SHORT, extras);
}

}  // namespace

TiffField tiff_integers(TIFFDataType type, const std::vector<Index>& values) {
  TiffField field{type, std::ssize(values), {}};
  for (const Index value : values)
    field.bytes += little_endian(value, type == TIFF_SHORT ? 2 : type == TIFF_LONG ? 4 : 8);
  return field;
}

TiffFields common_fields(const ImageInfo& info) {
  using Kind = NumberType::Kind;
  using Unit = Resolution::Unit;
  const TiffNotes& notes = tiff_notes_of(info);
  const Kind kind = notes.flips_sign ? Kind::unsigned_integer : stored_type(info).kind;
  const int format = kind == Kind::real             ? SAMPLEFORMAT_IEEEFP
                     : kind == Kind::signed_integer ? SAMPLEFORMAT_INT
                                                    : SAMPLEFORMAT_UINT;
  // The standard demands a resolution.
  const auto [x, y, unit] = notes.resolution.value_or(info.resolution.value_or(Resolution{1, 1}));
  TiffFields fields = {
      {TIFFTAG_IMAGEWIDTH, tiff_integers(TIFF_LONG, {info.width})},
      {TIFFTAG_IMAGELENGTH, tiff_integers(TIFF_LONG, {info.height})},
      {TIFFTAG_BITSPERSAMPLE, shorts(8 * bytes_of(info.type), info.channels)},
      {TIFFTAG_COMPRESSION, shorts(COMPRESSION_NONE)},
      {TIFFTAG_SAMPLESPERPIXEL, shorts(info.channels)},
      {TIFFTAG_XRESOLUTION, rational(x)},
      {TIFFTAG_YRESOLUTION, rational(y)},
      {TIFFTAG_PLANARCONFIG, shorts(notes.is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG)},
      {TIFFTAG_RESOLUTIONUNIT, shorts(unit == Unit::inch   ? RESUNIT_INCH
                                      : unit == Unit::none ? RESUNIT_NONE
                                                           : RESUNIT_CENTIMETER)},
      {TIFFTAG_SAMPLEFORMAT, shorts(format, info.channels)},
  };
  add_colours(fields, info);
  add_appearance(fields, info);
  return fields;
}

TiffFields first_fields(const ImageInfo& info) {
  const TiffNotes& notes = tiff_notes_of(info);
  TiffFields fields = common_fields(info);
  if (!info.icc_profile.empty()) {
    fields[TIFFTAG_ICCPROFILE] = bytes_as(
        TIFF_UNDEFINED, 1, {reinterpret_cast<const char*>(info.icc_profile.data()), info.icc_profile.size()});
  }
  if (!notes.description.empty())
    fields[TIFFTAG_IMAGEDESCRIPTION] = bytes_as(TIFF_ASCII, 1, notes.description + '\0');
  if (!notes.blocks.empty()) {
    ImagejTags tags = imagej_tags(notes.blocks);
    fields[kImagejLengthsTag] = bytes_as(TIFF_LONG, 4, std::move(tags.lengths));
    fields[kImagejBlocksTag] = bytes_as(TIFF_BYTE, 1, std::move(tags.blocks));
  }
  return fields;
}

}  // namespace bandwright::internal
