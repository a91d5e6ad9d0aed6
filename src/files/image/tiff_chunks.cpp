#include "files/image/tiff_chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

#include "files/input_faults.h"
#include "files/memory.h"
#include "files/number_type.h"

namespace bandwright::internal {
namespace {

struct Chunk {
  Index top, left;
  Index rows, columns;  ///< Of those inside the picture.
  Index channel;        ///< The first that it holds.
  double bytes;         ///< When decoded.
};

/// In the order of the file: by channel if they are apart, row and column.
struct Grid {
  Grid(const TiffInput& tiff, const TiffPage& page)
      : info(page.info), is_tiled(TIFFIsTiled(tiff.get()) != 0), channels(page.is_planar ? 1 : page.samples) {
    const auto side = [&](std::uint32_t tag) {
      return std::max<Index>(tiff.field(tag, ~std::uint32_t{0}), 1);
    };
    width = is_tiled ? side(TIFFTAG_TILEWIDTH) : info.width;
    height = is_tiled ? side(TIFFTAG_TILELENGTH) : std::min(side(TIFFTAG_ROWSPERSTRIP), info.height);
    row_bytes = divide_up(width * channels * page.bits, 8);
    count = is_tiled ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
  }

  [[nodiscard]] Chunk at(Index index) const {
    const Index across = divide_up(info.width, width), down = divide_up(info.height, height);
    const Index top = index / across % down * height, left = index % across * width;
    const Index rows = std::min(height, info.height - top);
    return {top,
            left,
            rows,
            std::min(width, info.width - left),
            index / across / down,
            static_cast<double>(is_tiled ? height : rows) * static_cast<double>(row_bytes)};
  }

  const ImageInfo& info;
  bool is_tiled;
  Index channels;  ///< In a chunk.
  Index width, height, row_bytes, count;
};

/// The most pixel bytes that a stored byte can give.
double best_compression(const TiffPage& page) {
  const double subsampling = page.photometric == PHOTOMETRIC_YCBCR ? 3 : 1;
  switch (page.compression) {
    case COMPRESSION_NONE: return subsampling;
    case COMPRESSION_PACKBITS: return subsampling * 64;
    case COMPRESSION_ADOBE_DEFLATE:
    case COMPRESSION_DEFLATE: return subsampling * 1032;
    case COMPRESSION_LZW: return subsampling * 4096;
    default: return std::numeric_limits<double>::infinity();
  }
}

/// Packed samples run from the highest bit down, whatever the file's byte order.
std::uint64_t bits_at(const std::byte* row, Index first, int count) {
  std::uint64_t value = 0;
  for (Index bit = first; bit < first + count;) {
    const Index taken = std::min(8 - bit % 8, first + count - bit);
    const unsigned part = std::to_integer<unsigned>(row[bit / 8]) >> (8 - bit % 8 - taken);
    value = value << taken | (part & ((1U << taken) - 1));
    bit += taken;
  }
  return value;
}

void unpack(const TiffInput& tiff, const TiffPage& page, const std::byte* from, Index count, std::byte* to) {
  const int bits = page.bits, size = page.sample_bytes();
  if (bits == 8 * size) {
    std::memcpy(to, from, count * size);
    return;
  }
  if (page.format == SAMPLEFORMAT_IEEEFP) {
    convert_numbers(std::span(from, count * 2), {NumberType::Kind::real, 2}, 1, reinterpret_cast<float*>(to));
    return;
  }
  // libtiff gives samples of 3 bytes in the machine's order, but leaves those of 5 to 7 in the file's.
  const bool is_little_endian = bits == 24 || (bits % 8 == 0 && TIFFIsBigEndian(tiff.get()) == 0);
  const std::uint64_t sign = page.format == SAMPLEFORMAT_INT ? std::uint64_t{1} << (bits - 1) : 0;
  for (Index i = 0; i < count; ++i) {
    std::uint64_t value = 0;
    if (is_little_endian) {
      std::memcpy(&value, from + i * bits / 8, bits / 8);
    } else {
      value = bits_at(from, i * bits, bits);
    }
    value = (value ^ sign) - sign;
    for (int byte = 0; byte < size; ++byte) to[i * size + byte] = static_cast<std::byte>(value >> (8 * byte));
  }
}

template <int Size>
void spread(const std::byte* from, Index count, Index step, std::byte* to) {
  for (Index i = 0; i < count; ++i) std::memcpy(to + i * step, from + i * Size, Size);
}

void place(const TiffInput& tiff, const TiffPage& page, const Grid& grid, const Chunk& chunk,
           const std::byte* decoded, std::span<std::byte> samples) {
  const Index size = page.sample_bytes(), pixel_bytes = page.samples * size;
  const auto interleave = size == 1 ? spread<1> : size == 2 ? spread<2> : size == 4 ? spread<4> : spread<8>;
  std::vector<std::byte> channel(page.is_planar ? chunk.columns * size : 0);
  for (Index y = 0; y < chunk.rows; ++y) {
    std::byte* to =
        &samples[((chunk.top + y) * page.info.width + chunk.left) * pixel_bytes + chunk.channel * size];
    unpack(tiff, page, decoded + y * grid.row_bytes, chunk.columns * grid.channels,
           page.is_planar ? channel.data() : to);
    if (page.is_planar) interleave(channel.data(), chunk.columns, pixel_bytes, to);
  }
}

}  // namespace

void require_chunks(const TiffInput& tiff, const TiffPage& page) {
  // Old-style JPEG keeps offsets of its own.
  if (page.compression == COMPRESSION_OJPEG) return;
  const Grid grid(tiff, page);
  const char* kind = grid.is_tiled ? "tile" : "strip";
  for (Index index = 0; index < grid.count; ++index) {
    const double least = grid.at(index).bytes / best_compression(page);
    const auto offset = static_cast<double>(TIFFGetStrileOffset(tiff.get(), index));
    const auto stored = static_cast<double>(TIFFGetStrileByteCount(tiff.get(), index));
    // Some writers give a short last strip the length of the others.
    const double used = page.compression == COMPRESSION_NONE ? least : stored;
    if (offset + used > static_cast<double>(*tiff.file().size())) {
      fail_truncated(tiff.file(), fmt::format("it ends before {} {} of its {}x{} pixels does", kind,
                                              index + 1, page.info.width, page.info.height));
    }
    if (offset == 0 || stored == 0 || stored < least) {
      fail_damaged(tiff.file(), fmt::format("{} {} is too short for its part of {}x{} pixels", kind,
                                            index + 1, page.info.width, page.info.height));
    }
  }
}

void read_chunks(TiffInput& tiff, const TiffPage& page, std::span<std::byte> samples) {
  const Grid grid(tiff, page);
  const bool is_direct = !grid.is_tiled && !page.is_planar && page.bits == 8 * page.sample_bytes();
  const auto buffer =
      is_direct ? nullptr : allocate_untouched(grid.at(0).bytes, tiff.file().name() + ": a strip or tile");
  const auto read = grid.is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  for (Index index = 0; index < grid.count; ++index) {
    const Chunk chunk = grid.at(index);
    const auto bytes = static_cast<tmsize_t>(chunk.bytes);
    std::byte* decoded = is_direct ? &samples[chunk.top * grid.row_bytes] : buffer.get();
    tiff.decode([&] { return read(tiff.get(), index, decoded, bytes) == bytes; });
    if (!is_direct) place(tiff, page, grid, chunk, decoded, samples);
  }
}

}  // namespace bandwright::internal
