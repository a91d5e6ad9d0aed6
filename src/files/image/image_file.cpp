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
using Reader = LoadedImage (*)(InputFile&);

constexpr Index kMarkBytes = 16;

/// Null if the file is no picture that we read.
Reader reader_for(InputFile& file) {
  const std::string_view start = file.peek(kMarkBytes);
  if (start.starts_with("\x89PNG")) return read_png;
  if (start.starts_with("\xFF\xD8\xFF")) return read_jpeg;
  for (const std::string_view mark : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (start.starts_with(mark)) return read_tiff;
  }
  const char kind = pnm_kind(start);
  if (kind >= '1' && kind <= '6') return read_pnm;
  return kind == 'f' || kind == 'F' ? read_pfm : nullptr;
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
      {0, "SIMPLE  =", "a FITS file"},
      {0, "P7\n", "a PAM picture"},
  });
  const std::string_view start = file.peek(kMarkBytes);
  if (start.starts_with("BM") && has_at(start, 6, "\0\0\0\0"sv)) return "a BMP picture";
  const auto* found = std::ranges::find_if(
      kForeign, [&](const Foreign& type) { return has_at(start, type.offset, type.mark); });
  return found == kForeign.end() ? std::nullopt : std::optional(found->name);
}

class HeldReader final : public ImageReader {
 public:
  HeldReader(std::string name, LoadedImage loaded) : ImageReader(std::move(name)), image_(loaded.image) {
    set_info(image_.info());
    for (const std::string& text : loaded.warnings) warn(text.substr(this->name().size() + 2));
  }

 private:
  void read_plane(Index plane, std::span<std::byte> to) override {
    std::ranges::copy(image_.bytes().subspan(plane * to.size(), to.size()), to.begin());
  }

  Image image_;
};

class HeldWriter final : public ImageWriter {
 public:
  HeldWriter(OutputFile& file, const ImageOutput& output) : ImageWriter(file, output.info), output_(output) {}

 private:
  void write_planes(std::span<const std::byte> samples) override {
    held_.insert(held_.end(), samples.begin(), samples.end());
  }

  void end() override {
    switch (output_.container) {
      case ImageContainer::pnm:
      case ImageContainer::pgm:
      case ImageContainer::ppm: write_pnm(file(), info(), held_); break;
      case ImageContainer::pfm: write_pfm(file(), info(), held_); break;
      case ImageContainer::png: write_png(file(), info(), held_); break;
      case ImageContainer::jpeg: write_jpeg(file(), info(), held_, output_.quality); break;
      case ImageContainer::tiff: write_tiff(file(), info(), held_); break;
      case ImageContainer::npy: write_npy_image(file(), info(), held_); break;
    }
  }

  ImageOutput output_;
  std::vector<std::byte> held_;
};

}  // namespace

bool looks_like_image(InputFile& file) { return reader_for(file) != nullptr || foreign_type_of(file); }

std::unique_ptr<ImageReader> open_image(InputFile file) {
  std::string name = file.name();
  return std::make_unique<HeldReader>(std::move(name), read_image(std::move(file)));
}

std::unique_ptr<ImageWriter> create_image(OutputFile& file, const ImageOutput& output) {
  return std::make_unique<HeldWriter>(file, output);
}

LoadedImage read_image(InputFile file) {
  if (file.peek(1).empty()) fail(ErrorCode::invalid_data, "{}: is empty", file.name());
  if (const Reader reader = reader_for(file)) return reader(file);
  if (is_from_numpy(file)) return read_npy_image(file);
  if (const auto type = foreign_type_of(file)) fail_unreadable(file, *type, "convert it to PNG or TIFF");
  const Signature sound = peek_signature(file);
  fail(ErrorCode::invalid_data, "{}: is {}not a picture; PNG, JPEG, TIFF, PNM, PFM and .npy can be read",
       file.name(), sound == Signature::none || sound == Signature::maybe_mpeg ? "" : "sound, ");
}

void write_image(OutputFile& file, const ImageOutput& output, const Image& image) {
  const ImageInfo& info = output.info;
  if (image.info().type != info.type || image.bytes().size() != info.bytes()) {
    fail(ErrorCode::invalid_argument, "{}: was planned as {}, not {}", file.name(), describe_plane(info),
         describe_plane(image.info()));
  }
  const auto writer = create_image(file, output);
  writer->write(image.bytes());
  writer->commit();
}

}  // namespace bandwright::internal
