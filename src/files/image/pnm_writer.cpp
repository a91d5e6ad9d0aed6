#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "files/image/sample_bytes.h"
#include "files/image/writers.h"

namespace bandwright::internal {
namespace {

void write_big_endian(OutputFile& file, std::span<const std::byte> samples) {
  std::vector<std::byte> piece;
  for (; !samples.empty(); samples = samples.subspan(piece.size())) {
    piece.assign(samples.begin(), samples.begin() + std::min(kPieceBytes, std::ssize(samples)));
    swap_byte_order(piece, 2);
    file.write(piece);
  }
}

}  // namespace

void write_pnm(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples) {
  const bool is_wide = info.type == PixelType::u16;
  // The maxval alone tells a reader how many bytes a sample has.
  const double maxval = std::max(info.maximum.value_or(highest_of(info.type)), is_wide ? 256.0 : 1.0);
  const std::string header =
      fmt::format("P{}\n{} {}\n{:.0f}\n", info.channels == 1 ? 5 : 6, info.width, info.height, maxval);
  const Index plane_bytes = info.height * row_bytes(info);
  for (; !samples.empty(); samples = samples.subspan(plane_bytes)) {
    file.write(header);
    if (is_wide) {
      write_big_endian(file, samples.first(plane_bytes));
    } else {
      file.write(samples.first(plane_bytes));
    }
  }
}

}  // namespace bandwright::internal
