#include "files/image/image_faults.h"
#include "files/image/orientation.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"
#include "files/image/tiff_pixels.h"
#include "files/image/tiff_stack.h"

namespace bandwright::internal {
namespace {

class TiffReader final : public ImageReader {
 public:
  explicit TiffReader(InputFile file)
      : ImageReader(file.name()), file_(std::move(file)), tiff_(file_), stack_(survey_tiff(tiff_)) {
    set_info(upright_info(stack_.info, stack_.page.orientation));
    for (const std::string& warning : stack_.warnings) warn(warning);
  }

 private:
  void read_plane(Index plane, std::span<std::byte> to) override {
    read_upright(stack_.page.info, stack_.page.orientation, name(), to, [&](std::span<std::byte> stored) {
      if (stack_.lacks_directories()) {
        read_bare_plane(plane, stored);
      } else {
        read_own_page(plane, stored);
      }
    });
    if (tiff_notes_of(info()).flips_sign) flip_sign_bits(to, bytes_of(info().type));
  }

  void read_own_page(Index plane, std::span<std::byte> to) {
    // By its offset, since to find a directory by its number libtiff follows all the links before it.
    tiff_.go_to(stack_.directories[plane]);
    const TiffPage page = describe_page(tiff_, stack_.values);
    require_unchanged(file_, stack_.page.info, page.info);
    read_page(tiff_, page, to);
  }

  /// libtiff stays at the only directory.
  void read_bare_plane(Index plane, std::span<std::byte> to) {
    read_pixels(file_, static_cast<Index>(TIFFGetStrileOffset(tiff_.get(), 0)) + plane * std::ssize(to), to);
    if (TIFFIsByteSwapped(tiff_.get()) != 0) swap_byte_order(to, stack_.page.sample_bytes());
    interpret_samples(tiff_, stack_.page, to);
  }

  InputFile file_;
  TiffInput tiff_;
  TiffStack stack_;
};

}  // namespace

std::unique_ptr<ImageReader> open_tiff(InputFile file) {
  return std::make_unique<TiffReader>(std::move(file));
}

}  // namespace bandwright::internal
