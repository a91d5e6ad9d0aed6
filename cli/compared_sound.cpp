#include <fmt/format.h>

#include <utility>
#include <vector>

#include "compared_file.h"
#include "files/samples.h"
#include "files/sound_file.h"
#include "sound_result.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// Samples at full scale 1, so that formats may differ.
class ComparedSound final : public ComparedFile {
 public:
  explicit ComparedSound(InputFile file)
      : name_(file.name()),
        source_(open_sound(std::move(file))),
        shape_(source_->shape()),
        buffer_(round_up(kBufferBytes, shape_.frame_bytes())) {}

  [[nodiscard]] std::string_view kind() const override { return "a sound"; }
  [[nodiscard]] bool is_sound() const override { return true; }
  [[nodiscard]] std::string shape() const override {
    return fmt::format("{} at {}", shape_.channels, shape_.rate);
  }
  [[nodiscard]] std::string description() const override { return describe_sound(name_, shape_); }

  std::span<Exact> read(std::span<Exact> values, int /*parts*/) override {
    std::size_t count = 0;
    while (count < values.size() && (!unread_.empty() || refill())) {
      values[count++] = load_sample(unread_.data(), shape_.format);
      unread_ = unread_.subspan(bytes_of(shape_.format));
    }
    return values.first(count);
  }

 private:
  static constexpr Index kBufferBytes = 1 << 16;

  bool refill() {
    if (ended_) return false;
    const Index frames = source_->read(buffer_);
    frames_read_ += frames;
    unread_ = std::span(buffer_).first(frames * shape_.frame_bytes());
    ended_ = unread_.size() < buffer_.size();
    if (ended_) shape_.frames = frames_read_;
    return frames > 0;
  }

  std::string name_;
  std::unique_ptr<Source> source_;
  StreamShape shape_;
  std::vector<std::byte> buffer_;
  std::span<const std::byte> unread_;
  Index frames_read_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<ComparedFile> open_compared_sound(InputFile file) {
  return std::make_unique<ComparedSound>(std::move(file));
}

}  // namespace bandwright::cli
