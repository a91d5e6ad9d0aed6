#include <fmt/format.h>

#include <algorithm>

#include "files/image/sample_bytes.h"
#include "files/image/writers.h"

namespace bandwright::internal {

void write_pnm(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples) {
  const bool is_wide = info.type == PixelType::u16;
  // The maxval alone tells a reader how many bytes a sample has.
  const double maxval = std::max(full_scale_of(info), is_wide ? 256.0 : 1.0);
  const std::string header =
      fmt::format("P{}\n{} {}\n{:.0f}\n", info.channels == 1 ? 5 : 6, info.width, info.height, maxval);
  const Index plane_bytes = info.plane_bytes();
  for (; !samples.empty(); samples = samples.subspan(plane_bytes)) {
    file.write(header);
    store_samples(info, {.is_big_endian = is_wide}, samples.first(plane_bytes),
                  [&](std::span<const std::byte> piece) { file.write(piece); });
  }
}

}  // namespace bandwright::internal
