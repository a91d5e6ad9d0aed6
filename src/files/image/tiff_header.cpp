#include "files/image/tiff_header.h"

#include <tiff.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "files/byte_order.h"
#include "files/image/sample_bytes.h"

namespace bandwright::internal {
namespace {

constexpr Index kLargestLong = 0xFFFF'FFFF;
constexpr Index kStripBytes = 1 << 18;
/// Lets a reader map the samples into memory.
constexpr Index kSampleAlignment = 16;

struct Field {
  TIFFDataType type;
  Index count;
  std::string bytes;
};

/// By tag, which is the order that a directory must have.
using Fields = std::map<int, Field>;

Field integers(TIFFDataType type, const std::vector<Index>& values) {
  Field field{type, std::ssize(values), {}};
  for (const Index value : values)
    field.bytes += little_endian(value, type == TIFF_SHORT ? 2 : type == TIFF_LONG ? 4 : 8);
  return field;
}

Field shorts(Index value, Index count = 1) { return integers(TIFF_SHORT, std::vector(count, value)); }

/// Seven digits, as many as libtiff gives of the numbers that it reads.
Field rational(double value) {
  Index denominator = 1;
  while (denominator < 1'000'000'000 && value * static_cast<double>(denominator) < 1e6) denominator *= 10;
  const auto numerator =
      std::llround(std::clamp<double>(value * static_cast<double>(denominator), 1, kLargestLong));
  const Index common = std::gcd(numerator, denominator);
  return {TIFF_RATIONAL, 1, little_endian(numerator / common, 4) + little_endian(denominator / common, 4)};
}

void add_colours(Fields& fields, const ImageInfo& info) {
  const bool is_cmyk = info.colour_model == ColourModel::cmyk;
  const bool is_rgb = info.colour_model == ColourModel::grey_or_rgb && info.colour_channels() >= 3;
  fields[TIFFTAG_PHOTOMETRIC] = shorts(is_cmyk  ? PHOTOMETRIC_SEPARATED
                                       : is_rgb ? PHOTOMETRIC_RGB
                                                : PHOTOMETRIC_MINISBLACK);
  std::vector<Index> extras(std::max(info.channels - (is_cmyk  ? 4
                                                      : is_rgb ? 3
                                                               : 1),
                                     0),
                            EXTRASAMPLE_UNSPECIFIED);
  if (extras.empty()) return;
  if (info.has_alpha) extras.back() = info.premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
  fields[TIFFTAG_EXTRASAMPLES] = integers(TIFF_SHORT, extras);
}

/// Those that every page has.
Fields common_fields(const ImageInfo& info) {
  using Kind = NumberType::Kind;
  using Unit = Resolution::Unit;
  const Kind kind = stored_type(info).kind;
  const int format = kind == Kind::real             ? SAMPLEFORMAT_IEEEFP
                     : kind == Kind::signed_integer ? SAMPLEFORMAT_INT
                                                    : SAMPLEFORMAT_UINT;
  // The standard demands a resolution.
  const auto [x, y, unit] = info.resolution.value_or(Resolution{1, 1});
  Fields fields = {
      {TIFFTAG_IMAGEWIDTH, integers(TIFF_LONG, {info.width})},
      {TIFFTAG_IMAGELENGTH, integers(TIFF_LONG, {info.height})},
      {TIFFTAG_BITSPERSAMPLE, shorts(8 * bytes_of(info.type), info.channels)},
      {TIFFTAG_COMPRESSION, shorts(COMPRESSION_NONE)},
      {TIFFTAG_SAMPLESPERPIXEL, shorts(info.channels)},
      {TIFFTAG_XRESOLUTION, rational(x)},
      {TIFFTAG_YRESOLUTION, rational(y)},
      {TIFFTAG_PLANARCONFIG, shorts(PLANARCONFIG_CONTIG)},
      {TIFFTAG_RESOLUTIONUNIT, shorts(unit == Unit::inch   ? RESUNIT_INCH
                                      : unit == Unit::none ? RESUNIT_NONE
                                                           : RESUNIT_CENTIMETER)},
      {TIFFTAG_SAMPLEFORMAT, shorts(format, info.channels)},
  };
  add_colours(fields, info);
  if (!info.icc_profile.empty()) {
    fields[TIFFTAG_ICCPROFILE] = {
        TIFF_UNDEFINED,
        std::ssize(info.icc_profile),
        {reinterpret_cast<const char*>(info.icc_profile.data()), info.icc_profile.size()}};
  }
  return fields;
}

/// For a plane whose samples begin at `start`.
void set_strips(Fields& fields, const ImageInfo& info, Index start, TiffVariant variant) {
  const Index row = row_bytes(info), rows = std::clamp<Index>(kStripBytes / row, 1, info.height);
  std::vector<Index> offsets, sizes;
  for (Index y = 0; y < info.height; y += rows) {
    offsets.push_back(start + y * row);
    sizes.push_back(std::min(rows, info.height - y) * row);
  }
  const TIFFDataType type = variant == TiffVariant::big ? TIFF_LONG8 : TIFF_LONG;
  fields[TIFFTAG_ROWSPERSTRIP] = integers(TIFF_LONG, {rows});
  fields[TIFFTAG_STRIPOFFSETS] = integers(type, offsets);
  fields[TIFFTAG_STRIPBYTECOUNTS] = integers(type, sizes);
}

/// Appends a count, the entries, the offset of the next directory, and the values too long for their entries.
void append_directory(std::string& header, const Fields& fields, TiffVariant variant, bool is_last) {
  const int word = variant == TiffVariant::big ? 8 : 4;
  header += little_endian(fields.size(), variant == TiffVariant::big ? 8 : 2);
  const Index values_start = std::ssize(header) + std::ssize(fields) * (4 + 2 * word) + word;
  std::string values;
  for (const auto& [tag, field] : fields) {
    header += little_endian(tag, 2) + little_endian(int{field.type}, 2) + little_endian(field.count, word);
    if (std::ssize(field.bytes) <= word) {
      header.append(field.bytes).append(word - field.bytes.size(), '\0');
    } else {
      header += little_endian(values_start + std::ssize(values), word);
      values.append(field.bytes).append(field.bytes.size() % 2, '\0');
    }
  }
  header += little_endian(is_last ? 0 : values_start + std::ssize(values), word) + values;
}

std::string mark_of(TiffVariant variant) {
  if (variant == TiffVariant::classic)
    return "II" + little_endian(TIFF_VERSION_CLASSIC, 2) + little_endian(8, 4);
  return "II" + little_endian(TIFF_VERSION_BIG, 2) + little_endian(8, 4) + little_endian(16, 8);
}

Index header_bytes(const ImageInfo& info, TiffVariant variant) {
  Fields fields = common_fields(info);
  set_strips(fields, info, 0, variant);
  std::string first, later;
  append_directory(first, fields, variant, true);
  fields.erase(TIFFTAG_ICCPROFILE);
  append_directory(later, fields, variant, true);
  return round_up(std::ssize(mark_of(variant)) + std::ssize(first) + (info.planes() - 1) * std::ssize(later),
                  kSampleAlignment);
}

}  // namespace

TiffVariant tiff_variant_for(const ImageInfo& info) {
  const bool fits = header_bytes(info, TiffVariant::classic) + info.bytes() <= kLargestLong;
  return fits ? TiffVariant::classic : TiffVariant::big;
}

std::string tiff_header(const ImageInfo& info, TiffVariant variant) {
  const Index size = header_bytes(info, variant);
  std::string header = mark_of(variant);
  Fields fields = common_fields(info);
  for (Index plane = 0; plane < info.planes(); ++plane) {
    set_strips(fields, info, size + plane * info.height * row_bytes(info), variant);
    append_directory(header, fields, variant, plane + 1 == info.planes());
    // A profile may be longer than a plane.
    fields.erase(TIFFTAG_ICCPROFILE);
  }
  header.resize(size);
  return header;
}

}  // namespace bandwright::internal
