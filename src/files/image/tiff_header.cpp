#include "files/image/tiff_header.h"

#include <algorithm>

#include "files/byte_order.h"
#include "files/image/sample_bytes.h"
#include "files/image/tiff_fields.h"
#include "files/image/tiff_notes.h"

namespace bandwright::internal {
namespace {

constexpr Index kStripBytes = 1 << 18;
/// Lets a reader map the samples into memory.
constexpr Index kSampleAlignment = 16;

bool is_for_imagej(const ImageInfo& info) { return tiff_notes_of(info).flavour == TiffFlavour::imagej; }

/// For a plane whose samples begin at `start`.
void set_strips(TiffFields& fields, const ImageInfo& info, Index start, TiffVariant variant) {
  const Index parts = tiff_notes_of(info).is_planar ? info.channels : 1, row = row_bytes(info) / parts;
  // ImageJ reads every plane of a stack from the first one's strips, if that has several.
  const Index rows = is_for_imagej(info) ? info.height : std::clamp<Index>(kStripBytes / row, 1, info.height);
  std::vector<Index> offsets, sizes;
  for (Index part = 0; part < parts; ++part) {
    for (Index y = 0; y < info.height; y += rows) {
      offsets.push_back(start + (part * info.height + y) * row);
      sizes.push_back(std::min(rows, info.height - y) * row);
    }
  }
  const TIFFDataType type = variant == TiffVariant::big ? TIFF_LONG8 : TIFF_LONG;
  fields[TIFFTAG_ROWSPERSTRIP] = tiff_integers(TIFF_LONG, {rows});
  fields[TIFFTAG_STRIPOFFSETS] = tiff_integers(type, offsets);
  fields[TIFFTAG_STRIPBYTECOUNTS] = tiff_integers(type, sizes);
}

/// A count, the entries, the offset of the next directory, and the values too long for their entries.
std::string directory_at(Index offset, const TiffFields& fields, TiffVariant variant, bool is_last) {
  const int word = variant == TiffVariant::big ? 8 : 4;
  std::string entries = little_endian(fields.size(), variant == TiffVariant::big ? 8 : 2);
  const Index values_start = offset + std::ssize(entries) + std::ssize(fields) * (4 + 2 * word) + word;
  std::string values;
  for (const auto& [tag, field] : fields) {
    entries += little_endian(tag, 2) + little_endian(int{field.type}, 2) + little_endian(field.count, word);
    if (std::ssize(field.bytes) <= word) {
      entries.append(field.bytes).append(word - field.bytes.size(), '\0');
    } else {
      entries += little_endian(values_start + std::ssize(values), word);
      values.append(field.bytes).append(field.bytes.size() % 2, '\0');
    }
  }
  return entries + little_endian(is_last ? 0 : values_start + std::ssize(values), word) + values;
}

std::string mark_of(TiffVariant variant) {
  if (variant == TiffVariant::big)
    return "II" + little_endian(TIFF_VERSION_BIG, 2) + little_endian(8, 4) + little_endian(16, 8);
  return "II" + little_endian(TIFF_VERSION_CLASSIC, 2) + little_endian(8, 4);
}

Index directories_in(const ImageInfo& info, TiffVariant variant) {
  return variant == TiffVariant::one_directory ? 1 : info.planes();
}

Index header_bytes(const ImageInfo& info, TiffVariant variant) {
  const auto bytes = [&](TiffFields fields) {
    set_strips(fields, info, 0, variant);
    return std::ssize(directory_at(0, fields, variant, true));
  };
  return round_up(std::ssize(mark_of(variant)) + bytes(first_fields(info)) +
                      (directories_in(info, variant) - 1) * bytes(common_fields(info)),
                  kSampleAlignment);
}

}  // namespace

TiffVariant tiff_variant_for(const ImageInfo& info) {
  using enum TiffVariant;
  if (header_bytes(info, classic) + info.bytes() <= kLargestTiffLong) return classic;
  const bool first_fits = header_bytes(info, one_directory) + info.plane_bytes() <= kLargestTiffLong;
  return is_for_imagej(info) && first_fits ? one_directory : big;
}

void write_tiff_header(OutputFile& file, const ImageInfo& info, TiffVariant variant) {
  const Index size = header_bytes(info, variant), count = directories_in(info, variant);
  std::string piece = mark_of(variant);
  Index written = 0;
  TiffFields fields = first_fields(info);
  for (Index plane = 0; plane < count; ++plane) {
    if (plane == 1) fields = common_fields(info);
    set_strips(fields, info, size + plane * info.plane_bytes(), variant);
    piece += directory_at(written + std::ssize(piece), fields, variant, plane + 1 == count);
    if (std::ssize(piece) < kPieceBytes) continue;
    file.write(piece);
    written += std::ssize(piece);
    piece.clear();
  }
  piece.resize(size - written);
  file.write(piece);
}

}  // namespace bandwright::internal
