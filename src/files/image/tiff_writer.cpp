#include "files/image/sample_bytes.h"
#include "files/image/tiff_header.h"
#include "files/image/tiff_notes.h"
#include "files/image/writers.h"

namespace bandwright::internal {
namespace {

class TiffWriter final : public ImageWriter {
 public:
  TiffWriter(OutputFile& file, const ImageInfo& info) : ImageWriter(file, info) {}

 private:
  void begin() override { write_tiff_header(file(), info(), tiff_variant_for(info())); }

  void write_planes(std::span<const std::byte> samples) override {
    const TiffNotes& notes = tiff_notes_of(info());
    store_samples(info(), {.is_planar = notes.is_planar, .flips_sign = notes.flips_sign}, samples,
                  [&](std::span<const std::byte> piece) { file().write(piece); });
  }
};

}  // namespace

std::unique_ptr<ImageWriter> create_tiff(OutputFile& file, const ImageInfo& info) {
  return std::make_unique<TiffWriter>(file, info);
}

}  // namespace bandwright::internal
