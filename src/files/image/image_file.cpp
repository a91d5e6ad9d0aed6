#include "files/image/image_file.h"

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "files/byte_order.h"
#include "files/image/image_faults.h"
#include "files/image/pnm_scanner.h"
#include "files/image/readers.h"
#include "files/image/writers.h"
#include "files/npy_header.h"
#include "files/signature.h"

namespace bandwright::internal {
namespace {

using namespace std::string_view_literals;
using Reader = std::unique_ptr<ImageReader> (*)(InputFile);

constexpr Index kMarkBytes = 16;

/// Null if the file is no picture that we read.
Reader reader_for(InputFile& file) {
  const std::string_view start = file.peek(kMarkBytes);
  if (start.starts_with("\x89PNG")) return open_png;
  if (start.starts_with("\xFF\xD8\xFF")) return open_jpeg;
  for (const std::string_view mark : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (start.starts_with(mark)) return open_tiff;
  }
  if (start.starts_with("SIMPLE  =")) return open_fits;
  const char kind = pnm_kind(start);
  if (kind >= '1' && kind <= '6') return open_pnm;
  return kind == 'f' || kind == 'F' ? open_pfm : nullptr;
}

/// Such as "a GIF", for a picture that we know but do not read.
std::optional<std::string_view> foreign_type_of(InputFile& file) {
  struct Foreign {
    std::size_t offset;
    std::string_view mark;
    std::string_view name;
  };
  constexpr auto kForeign = std::to_array<Foreign>({
      {0, "GIF87a", "a GIF"},
      {0, "GIF89a", "a GIF"},
      {8, "WEBPVP8", "a WebP picture"},
      {4, "ftypheic", "a HEIF picture"},
      {4, "ftypavif", "an AVIF picture"},
      {4, "jP  \r\n", "a JPEG 2000 picture"},
      {4, "JXL \r\n", "a JPEG XL picture"},
      {0, "v/1\1", "an OpenEXR picture"},
      {0, "8BPS\0"sv, "a Photoshop document"},
      {0, "P7\n", "a PAM picture"},
  });
  const std::string_view start = file.peek(kMarkBytes);
  if (start.starts_with("BM") && has_at(start, 6, "\0\0\0\0"sv)) return "a BMP picture";
  const auto* found = std::ranges::find_if(
      kForeign, [&](const Foreign& type) { return has_at(start, type.offset, type.mark); });
  return found == kForeign.end() ? std::nullopt : std::optional(found->name);
}

[[noreturn]] void refuse(InputFile& file) {
  require_not_empty(file);
  if (file.peek(3) == "\x1F\x8B\x08") fail_unreadable(file, "compressed with gzip", "unpack it with gunzip");
  if (const auto type = foreign_type_of(file)) fail_unreadable(file, *type, "convert it to PNG or TIFF");
  fail(ErrorCode::invalid_data,
       "{}: is {}not a picture; PNG, JPEG, TIFF, FITS, PNM, PFM and .npy can be read", file.name(),
       is_surely_sound(peek_signature(file)) ? "sound, " : "");
}

/// For the containers in which each plane is a whole picture.
class PictureWriter final : public ImageWriter {
 public:
  PictureWriter(OutputFile& file, const ImageOutput& output)
      : ImageWriter(file, output.info),
        container_(output.container),
        quality_(output.quality),
        threads_(output.threads) {}

 private:
  void write_planes(std::span<const std::byte> samples) override {
    switch (container_) {
      case ImageContainer::pfm: write_pfm(file(), info(), samples); break;
      case ImageContainer::png: write_png(file(), info(), samples, threads_); break;
      case ImageContainer::jpeg: write_jpeg(file(), info(), samples, quality_); break;
      default: write_pnm(file(), info(), samples);
    }
  }

  ImageContainer container_;
  int quality_;
  int threads_;
};

}  // namespace

bool looks_like_image(InputFile& file) { return reader_for(file) != nullptr || foreign_type_of(file); }

std::unique_ptr<ImageReader> open_image(InputFile file) {
  const Reader reader = is_from_numpy(file) ? open_npy_image : reader_for(file);
  if (reader == nullptr) refuse(file);
  // Planes may be read twice, and only a file's size shows whether its header is to be believed.
  file.spool();
  return reader(std::move(file));
}

std::unique_ptr<ImageWriter> create_image(OutputFile& file, const ImageOutput& output) {
  switch (output.container) {
    case ImageContainer::tiff: return create_tiff(file, output.info);
    case ImageContainer::fits: return create_fits(file, output.info);
    case ImageContainer::npy: return create_npy_image(file, output.info);
    default: return std::make_unique<PictureWriter>(file, output);
  }
}

}  // namespace bandwright::internal
