#include <fmt/format.h>
#include <png.h>

#include <new>

#include "files/callback_guard.h"
#include "files/image/image_faults.h"
#include "files/image/jump_guard.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

/// Deflate's best is a match of 258 bytes in 2 bits.
constexpr double kBestCompression = 1032;

/// libpng hands these over as they are, where it would otherwise fill in one from another.
constexpr png_byte kRawChunks[] = "gAMA\0cHRM\0sRGB\0cICP\0acTL";
/// They may be long, and are of no use here.
constexpr png_byte kTextChunks[] = "tEXt\0zTXt\0iTXt";
constexpr int kNameBytes = sizeof "IHDR";

class PngDecoder {
 public:
  explicit PngDecoder(InputFile& file)
      : file_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr)),
        chunks_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &chunks_, nullptr); }

  /// Reads from the file's start up to the rows.
  ImageInfo start() {
    if (chunks_ == nullptr) throw std::bad_alloc();
    file_.seek(0);
    read_header();
    ImageInfo info = shape();
    add_calibration(info);
    if (doubts_transparency_) warnings_.emplace_back("its transparency is not valid, and is left out");
    return info;
  }

  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  void read_rows(const ImageInfo& info, std::span<std::byte> to) {
    const Index height = info.height, row = row_bytes(info);
    auto* pixels = reinterpret_cast<png_bytep>(to.data());
    run([&] {
      png_set_expand(png_);
      png_set_swap(png_);
      const int passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, chunks_);
      if (static_cast<Index>(png_get_rowbytes(png_, chunks_)) != row) png_error(png_, "unexpected row size");
      for (Index i = 0; i < passes * height; ++i) png_read_row(png_, pixels + i % height * row, nullptr);
      png_read_end(png_, nullptr);
    });
  }

 private:
  static PngDecoder& owner_of(png_structp png) { return *static_cast<PngDecoder*>(png_get_error_ptr(png)); }

  static void on_error(png_structp png, const char* message) { owner_of(png).jumps_.give_up(message); }

  static void on_warning(png_structp png, const char* message) {
    const std::string_view text = message;
    // libpng lets a wrong checksum pass if it comes after the last row.
    if (contains(text, "incorrect data check")) on_error(png, message);
    owner_of(png).doubts_transparency_ |= text == "tRNS: invalid";
    owner_of(png).doubts_profile_ |= text.starts_with("iCCP");
  }

  static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
    PngDecoder& reader = owner_of(png);
    const bool done = reader.callbacks_.run(false, [&] {
      if (reader.file_.read(std::as_writable_bytes(std::span(bytes, count))) == static_cast<Index>(count))
        return true;
      fail_truncated(reader.file_, "it ends before its last chunk");
    });
    if (!done) on_error(png, "");
  }

  template <class Calls>
  void run(const Calls& calls) {
    if (jumps_.run(calls)) return;
    callbacks_.rethrow();
    fail_damaged(file_, fmt::format("libpng says \"{}\"", printable(jumps_.message())));
  }

  void read_header() {
    run([&] {
      png_set_error_fn(png_, this, on_error, on_warning);
      png_set_read_fn(png_, this, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, kTextChunks, sizeof kTextChunks / kNameBytes);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS, kRawChunks, sizeof kRawChunks / kNameBytes);
      png_read_info(png_, chunks_);
    });
  }

  /// As the rows will be, once they are expanded.
  [[nodiscard]] ImageInfo shape() const {
    const int colour = png_get_color_type(png_, chunks_);
    ImageInfo info{.height = png_get_image_height(png_, chunks_),
                   .width = png_get_image_width(png_, chunks_)};
    info.has_alpha = (colour & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png_, chunks_, PNG_INFO_tRNS) != 0;
    info.channels = ((colour & PNG_COLOR_MASK_COLOR) != 0 ? 3 : 1) + (info.has_alpha ? 1 : 0);
    info.type = png_get_bit_depth(png_, chunks_) == 16 ? PixelType::u16 : PixelType::u8;
    const auto stored_row = static_cast<double>(png_get_rowbytes(png_, chunks_));
    require_plausible(file_, info, stored_row * static_cast<double>(info.height) / kBestCompression);
    return info;
  }

  void add_calibration(ImageInfo& info) {
    png_uint_32 x = 0, y = 0;
    int unit = 0;
    if (png_get_pHYs(png_, chunks_, &x, &y, &unit) != 0 && x > 0 && y > 0) {
      info.resolution = unit == PNG_RESOLUTION_METER
                            ? Resolution{x / 100.0, y / 100.0, Resolution::Unit::centimetre}
                            : Resolution{static_cast<double>(x), static_cast<double>(y)};
    }

    png_charp name = nullptr;
    int compression = 0;
    png_bytep profile = nullptr;
    png_uint_32 size = 0;
    if (png_get_iCCP(png_, chunks_, &name, &compression, &profile, &size) != 0) {
      const auto bytes = std::as_bytes(std::span(profile, size));
      info.icc_profile.assign(bytes.begin(), bytes.end());
    } else if (doubts_profile_) {
      warnings_.emplace_back("its ICC profile is not valid, and is left out");
    }

    png_unknown_chunkp raw = nullptr;
    const int count = png_get_unknown_chunks(png_, chunks_, &raw);
    for (const png_unknown_chunk& chunk : std::span(raw, count)) {
      PngChunk copy{reinterpret_cast<const char*>(chunk.name), {chunk.data, chunk.data + chunk.size}};
      if (copy.name == "acTL") {
        warnings_.emplace_back("is an animation, of which only the still picture is read");
      } else {
        info.png_colour_chunks.push_back(std::move(copy));
      }
    }
  }

  InputFile& file_;
  JumpGuard jumps_;
  CallbackGuard callbacks_;
  png_structp png_;
  png_infop chunks_;
  bool doubts_profile_ = false;
  bool doubts_transparency_ = false;
  std::vector<std::string> warnings_;
};

class PngReader final : public ImageReader {
 public:
  explicit PngReader(InputFile file) : ImageReader(file.name()), file_(std::move(file)) {
    PngDecoder decoder(file_);
    set_info(decoder.start());
    for (const std::string& warning : decoder.warnings()) warn(warning);
  }

 private:
  void read_plane(Index, std::span<std::byte> to) override {
    PngDecoder decoder(file_);
    require_unchanged(file_, info(), decoder.start());
    decoder.read_rows(info(), to);
  }

  InputFile file_;
};

}  // namespace

std::unique_ptr<ImageReader> open_png(InputFile file) { return std::make_unique<PngReader>(std::move(file)); }

}  // namespace bandwright::internal
