#include "files/image/jpeg_errors.h"

#include <jerror.h>

#include <cstdlib>

#include "core/fail.h"
#include "files/image/exif.h"
#include "files/image/image_faults.h"
#include "files/image/orientation.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"
#include "files/memory.h"

namespace bandwright::internal {
namespace {

using namespace std::string_view_literals;

constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kProfileMarker = JPEG_APP0 + 2;

/// Slips that cameras make, and that change no pixel.
bool is_harmless(int warning) {
  return warning == JWRN_JFIF_MAJOR || warning == JWRN_NOT_SEQUENTIAL || warning == JWRN_BOGUS_ICC;
}

/// After a scan, by contrast, spare bytes are often the only sign that it was decoded wrongly.
bool is_harmless_in_header(int warning) { return is_harmless(warning) || warning == JWRN_EXTRANEOUS_DATA; }

class JpegDecoder {
 public:
  explicit JpegDecoder(const InputFile& file) : file_(file) { jpeg_.err = &errors_; }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  /// Reads from the file's start up to the rows, and describes them as they are stored.
  ImageInfo start() {
    read_header();
    ImageInfo info = shape();
    info.resolution = resolution(find_exif());
    info.icc_profile = profile();
    return info;
  }

  [[nodiscard]] int orientation() const { return find_exif().orientation; }
  [[nodiscard]] bool doubts_profile() const { return errors_.msg_code == JWRN_BOGUS_ICC; }

  void read_rows(const ImageInfo& info, std::span<std::byte> to) {
    const Index row = row_bytes(info);
    auto* pixels = reinterpret_cast<JSAMPLE*>(to.data());
    run([&] {
      jpeg_start_decompress(&jpeg_);
      while (jpeg_.output_scanline < jpeg_.output_height) {
        JSAMPROW next = pixels + jpeg_.output_scanline * row;
        jpeg_read_scanlines(&jpeg_, &next, 1);
      }
      jpeg_finish_decompress(&jpeg_);
    });
  }

 private:
  template <class Calls>
  void run(const Calls& calls) {
    if (errors_.jumps.run(calls)) return;
    const std::string evidence = fmt::format("libjpeg says \"{}\"", errors_.jumps.message());
    switch (errors_.msg_code) {
      case JWRN_JPEG_EOF: fail_truncated(file_, "it ends before its last marker");
      case JERR_OUT_OF_MEMORY: fail(ErrorCode::out_of_memory, "{}: {}", file_.name(), evidence);
      case JERR_BAD_PRECISION:
      case JERR_SOF_UNSUPPORTED:
        fail_unreadable(file_, "a lossless, hierarchical or 12-bit JPEG", "convert it to TIFF");
      default: fail_damaged(file_, evidence);
    }
  }

  void read_header() {
    const Index size = *file_.size();
    bytes_ = allocate_untouched(static_cast<double>(size), file_.name() + ": the file");
    const Index count = file_.read_at(0, std::span(bytes_.get(), size));
    errors_.is_harmless = is_harmless_in_header;
    run([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.get()), count);
      jpeg_save_markers(&jpeg_, kExifMarker, 0xFFFF);
      jpeg_save_markers(&jpeg_, kProfileMarker, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
    });
    errors_.is_harmless = is_harmless;
  }

  [[nodiscard]] ImageInfo shape() const {
    if (jpeg_.out_color_space != JCS_GRAYSCALE && jpeg_.out_color_space != JCS_RGB) {
      fail_unreadable(file_, jpeg_.out_color_space == JCS_CMYK ? "a CMYK JPEG" : "a JPEG of unknown colours",
                      "convert it to RGB, or to TIFF");
    }
    ImageInfo info{
        .height = jpeg_.image_height, .width = jpeg_.image_width, .channels = jpeg_.num_components};
    // A Huffman code spends at least a bit on each block.
    const jpeg_component_info& first = jpeg_.comp_info[0];
    if (jpeg_.arith_code == FALSE) {
      require_plausible(file_, info, static_cast<double>(first.width_in_blocks) * first.height_in_blocks / 8);
    }
    return info;
  }

  [[nodiscard]] Exif find_exif() const {
    constexpr std::string_view kMark = "Exif\0\0"sv;
    for (const auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (marker->marker == kExifMarker && data.starts_with(kMark))
        return parse_exif(data.substr(kMark.size()));
    }
    return {};
  }

  [[nodiscard]] std::optional<Resolution> resolution(const Exif& exif) const {
    if (jpeg_.density_unit == 0 && (exif.resolution || jpeg_.X_density == jpeg_.Y_density))
      return exif.resolution;
    // JFIF counts the same units from 0 that TIFF counts from 1.
    return tiff_resolution(jpeg_.X_density, jpeg_.Y_density, jpeg_.density_unit + 1);
  }

  std::vector<std::byte> profile() {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    run([&] { jpeg_read_icc_profile(&jpeg_, &bytes, &size); });
    const std::unique_ptr<JOCTET, void (*)(void*)> owner(bytes, std::free);
    const auto view = std::as_bytes(std::span(bytes, size));
    return {view.begin(), view.end()};
  }

  const InputFile& file_;
  std::shared_ptr<std::byte> bytes_;
  JpegErrors errors_;
  jpeg_decompress_struct jpeg_{};
};

class JpegReader final : public ImageReader {
 public:
  explicit JpegReader(InputFile file) : ImageReader(file.name()), file_(std::move(file)) {
    JpegDecoder decoder(file_);
    stored_ = decoder.start();
    orientation_ = decoder.orientation();
    set_info(upright_info(stored_, orientation_));
    if (decoder.doubts_profile()) warn("its ICC profile is not valid, and is left out");
  }

 private:
  void read_plane(Index, std::span<std::byte> to) override {
    JpegDecoder decoder(file_);
    require_unchanged(file_, stored_, decoder.start());
    read_upright(stored_, orientation_, name(), to,
                 [&](std::span<std::byte> rows) { decoder.read_rows(stored_, rows); });
  }

  InputFile file_;
  ImageInfo stored_;
  int orientation_ = 1;
};

}  // namespace

std::unique_ptr<ImageReader> open_jpeg(InputFile file) {
  return std::make_unique<JpegReader>(std::move(file));
}

}  // namespace bandwright::internal
