#include <vector>

#include "files/output_file.h"
#include "files/samples.h"
#include "files/sound_sinks.h"

namespace bandwright::internal {
namespace {

/// Little-endian types cost one system call a piece and no copy. Reserving the space first is no faster.
class PcmSink final : public Sink {
 public:
  PcmSink(const std::filesystem::path& path, PcmType type, const StreamShape& shape, const Tags& tags)
      : file_(path), type_(type), shape_(shape) {
    // The reader of a pipe may leave after the samples, or take tags for more of them.
    if (file_.can_seek()) trailer_ = pcm_trailer(type, tags);
    const bool is_counted = shape.frames && can_count(type, shape, *shape.frames, std::ssize(trailer_));
    if (type == PcmType::wav && !is_counted && file_.can_seek()) type_ = PcmType::growable_wav;
    states_length_ = is_counted || file_.can_seek();
    if (!states_length_ && (is_aiff(type) || type == PcmType::w64)) {
      fail(ErrorCode::unsupported,
           "{}: this type of file cannot go to a pipe unless its length is known; write .wav", file_.name());
    }
    write_header();
  }

  void write(std::span<const std::byte> frames) override {
    written_ += std::ssize(frames) / shape_.frame_bytes();
    if (!is_aiff(type_)) {
      file_.write(frames);
      return;
    }
    require_room(file_.name(), type_, shape_, written_, std::ssize(trailer_));
    reversed_.assign(frames.begin(), frames.end());
    reverse_bytes(reversed_, shape_.format);
    file_.write(reversed_);
  }

  void finish() override {
    require_promised_frames(file_.name(), shape_, written_);
    // Padding would be read as samples where no length is stated, and by libsndfile in W64.
    const bool is_odd = written_ * shape_.frame_bytes() % 2 == 1;
    if (is_odd && states_length_ && type_ != PcmType::w64) file_.write(std::string(1, '\0'));
    file_.write(trailer_);
    if (!shape_.frames && file_.can_seek()) {
      shape_.frames = written_;
      file_.seek(0);
      write_header();
    }
    file_.commit();
  }

 private:
  void write_header() { file_.write(pcm_header(type_, shape_, std::ssize(trailer_))); }

  OutputFile file_;
  PcmType type_;
  StreamShape shape_;
  std::string trailer_;
  bool states_length_ = false;
  Index written_ = 0;
  std::vector<std::byte> reversed_;
};

}  // namespace

std::unique_ptr<Sink> create_pcm(const std::filesystem::path& path, PcmType type, const StreamShape& shape,
                                 const Tags& tags) {
  return std::make_unique<PcmSink>(path, type, shape, tags);
}

void require_room(std::string_view name, PcmType type, const StreamShape& shape, Index frames,
                  Index trailer_bytes) {
  if (is_aiff(type) && !can_count(type, shape, frames, trailer_bytes)) {
    fail(ErrorCode::unsupported, "{}: AIFF holds at most 4 GiB, and this sound is larger; write .wav or .w64",
         name);
  }
}

}  // namespace bandwright::internal
