#include "files/image/sample_bytes.h"
#include "files/image/writers.h"
#include "files/npy_header.h"

namespace bandwright::internal {
namespace {

class NpyWriter final : public ImageWriter {
 public:
  NpyWriter(OutputFile& file, const ImageInfo& info) : ImageWriter(file, info) {}

 private:
  void begin() override {
    NpyHeader header{.type = stored_type(info()), .shape = info().stack};
    if (!info().is_vector || info().height != 1) header.shape.push_back(info().height);
    header.shape.push_back(info().width);
    if (info().channels > 1) header.shape.push_back(info().channels);
    file().write(npy_header_bytes(header));
  }

  void write_planes(std::span<const std::byte> samples) override {
    store_samples(info(), {}, samples, [&](std::span<const std::byte> piece) { file().write(piece); });
  }
};

}  // namespace

std::unique_ptr<ImageWriter> create_npy_image(OutputFile& file, const ImageInfo& info) {
  return std::make_unique<NpyWriter>(file, info);
}

}  // namespace bandwright::internal
