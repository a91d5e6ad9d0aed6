#include "files/image/sample_bytes.h"
#include "files/image/tiff_header.h"
#include "files/image/writers.h"

namespace bandwright::internal {

void write_tiff(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples) {
  file.write(tiff_header(info, tiff_variant_for(info)));
  write_samples(file, info, samples);
}

}  // namespace bandwright::internal
