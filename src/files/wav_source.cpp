#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "files/sound_faults.h"
#include "files/sound_sources.h"

namespace bandwright::internal {
namespace {

/// Turns the first `count` bytes, which are unsigned samples, into `s16`. Backwards, since it works in place.
void widen_bytes(std::span<std::byte> samples, Index count) {
  for (Index i = count - 1; i >= 0; --i) {
    samples[2 * i + 1] = samples[i] ^ std::byte{0x80};
    samples[2 * i] = std::byte{0};
  }
}

/// The file's bytes go straight into the caller's buffer.
class WavSource final : public Source {
 public:
  WavSource(InputFile file, const WavLayout& layout) : file_(std::move(file)), layout_(layout) {}

  [[nodiscard]] const StreamShape& shape() const override { return layout_.shape; }

  Index read(std::span<std::byte> frames) override {
    const auto declared = layout_.shape.frames;
    const Index stored_bytes = layout_.stored_frame_bytes();
    Index wanted = std::ssize(frames) / shape().frame_bytes();
    if (declared) wanted = std::min(wanted, *declared - position_);
    if (wanted == 0) return 0;

    const Index bytes = file_.read(frames.first(wanted * stored_bytes));
    const Index count = bytes / stored_bytes;
    if (count < wanted) require_clean_end(position_ + count, bytes % stored_bytes);
    if (layout_.is_eight_bit) widen_bytes(frames, count * shape().channels);
    require_finite(file_, shape(), frames.first(count * shape().frame_bytes()), position_);
    position_ += count;
    // A program with tags still to write would die of a closed pipe.
    if (position_ == declared && layout_.end > file_.position() + 1)
      file_.skip(layout_.end - file_.position());
    return count;
  }

  void interrupt() noexcept override { file_.interrupt(); }

 private:
  void require_clean_end(Index frames, Index spare_bytes) const {
    if (layout_.shape.frames) fail_short_of_frames(file_, frames, *layout_.shape.frames);
    if (spare_bytes != 0 && !is_pad_byte(frames * layout_.stored_frame_bytes(), spare_bytes)) {
      fail_truncated(file_, fmt::format("it ends in the middle of frame {}", frames));
    }
    if (frames == 0) fail_without_frames(file_);
  }

  InputFile file_;
  WavLayout layout_;
  Index position_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_wav(InputFile file, const WavLayout& layout) {
  if (layout.shape.frames == 0) fail_without_frames(file);
  return std::make_unique<WavSource>(std::move(file), layout);
}

}  // namespace bandwright::internal
