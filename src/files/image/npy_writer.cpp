#include "files/image/sample_bytes.h"
#include "files/image/writers.h"
#include "files/npy_header.h"

namespace bandwright::internal {

void write_npy_image(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples) {
  NpyHeader header{.type = stored_type(info), .shape = info.stack};
  if (!info.is_vector || info.height != 1) header.shape.push_back(info.height);
  header.shape.push_back(info.width);
  if (info.channels > 1) header.shape.push_back(info.channels);
  file.write(npy_header_bytes(header));
  write_samples(file, info, samples);
}

}  // namespace bandwright::internal
