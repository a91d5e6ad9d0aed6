#include <vector>

#include "core/fail.h"
#include "files/callback_guard.h"
#include "files/image/jpeg_errors.h"
#include "files/image/sample_bytes.h"
#include "files/image/whole_resolution.h"
#include "files/image/writers.h"

namespace bandwright::internal {
namespace {

/// From here up, halving the colours' resolution would lose more than the quantisation does.
constexpr int kFullColourQuality = 90;

class JpegWriter : jpeg_destination_mgr {
 public:
  explicit JpegWriter(OutputFile& file) : jpeg_destination_mgr(), file_(file), piece_(kPieceBytes) {
    jpeg_.err = &errors_;
    init_destination = [](j_compress_ptr jpeg) { owner_of(jpeg).flush(0); };
    empty_output_buffer = [](j_compress_ptr jpeg) -> boolean {
      owner_of(jpeg).flush(kPieceBytes);
      return TRUE;
    };
    term_destination = [](j_compress_ptr jpeg) {
      owner_of(jpeg).flush(kPieceBytes - jpeg->dest->free_in_buffer);
    };
  }
  JpegWriter(const JpegWriter&) = delete;
  JpegWriter& operator=(const JpegWriter&) = delete;
  ~JpegWriter() { jpeg_destroy_compress(&jpeg_); }

  void write(const ImageInfo& info, std::span<const std::byte> samples, int quality) {
    const bool done = errors_.jumps.run([&] {
      start(info, quality);
      for (Index y = 0; y < info.height; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::byte*>(&samples[y * row_bytes(info)]));
        jpeg_write_scanlines(&jpeg_, &row, 1);
      }
      jpeg_finish_compress(&jpeg_);
    });
    if (done) return;
    callbacks_.rethrow();
    fail(ErrorCode::input_output, "{}: cannot be written: libjpeg says \"{}\"", file_.name(),
         errors_.jumps.message());
  }

 private:
  static JpegWriter& owner_of(j_compress_ptr jpeg) { return *static_cast<JpegWriter*>(jpeg->dest); }

  void flush(std::size_t count) {
    const bool written = callbacks_.run(false, [&] {
      file_.write(std::as_bytes(std::span(piece_).first(count)));
      return true;
    });
    if (!written) errors_.jumps.give_up("");
    next_output_byte = piece_.data();
    free_in_buffer = piece_.size();
  }

  void start(const ImageInfo& info, int quality) {
    jpeg_create_compress(&jpeg_);
    jpeg_.dest = this;
    jpeg_.image_width = info.width;
    jpeg_.image_height = info.height;
    jpeg_.input_components = info.channels;
    jpeg_.in_color_space = info.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&jpeg_);
    jpeg_set_quality(&jpeg_, quality, TRUE);
    if (quality >= kFullColourQuality)
      jpeg_.comp_info[0].h_samp_factor = jpeg_.comp_info[0].v_samp_factor = 1;
    if (const auto whole = info.resolution ? jpeg_resolution(*info.resolution) : std::nullopt) {
      jpeg_.X_density = whole->x;
      jpeg_.Y_density = whole->y;
      jpeg_.density_unit = whole->unit;
    }
    jpeg_start_compress(&jpeg_, TRUE);
    if (info.icc_profile.empty()) return;
    jpeg_write_icc_profile(&jpeg_, reinterpret_cast<const JOCTET*>(info.icc_profile.data()),
                           info.icc_profile.size());
  }

  OutputFile& file_;
  std::vector<JOCTET> piece_;
  CallbackGuard callbacks_;
  JpegErrors errors_;
  jpeg_compress_struct jpeg_{};
};

}  // namespace

void write_jpeg(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples, int quality) {
  JpegWriter(file).write(info, samples, quality);
}

}  // namespace bandwright::internal
