#include <fmt/format.h>

#include <vector>

#include "files/image/sample_bytes.h"
#include "files/image/writers.h"

namespace bandwright::internal {

void write_pfm(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples) {
  // A negative scale means little-endian. Rows go from the bottom up.
  file.write(fmt::format("P{}\n{} {}\n-1.0\n", info.channels == 1 ? 'f' : 'F', info.width, info.height));
  std::vector<std::byte> piece;
  for (Index y = info.height; y-- > 0;) {
    const std::span<const std::byte> row = samples.subspan(y * row_bytes(info), row_bytes(info));
    piece.insert(piece.end(), row.begin(), row.end());
    if (y > 0 && std::ssize(piece) < kPieceBytes) continue;
    file.write(piece);
    piece.clear();
  }
}

}  // namespace bandwright::internal
