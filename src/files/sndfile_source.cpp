#include <sndfile.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/fail.h"
#include "files/callback_guard.h"
#include "files/flac_metadata.h"
#include "files/mpeg_frames.h"
#include "files/samples.h"
#include "files/sound_faults.h"
#include "files/sound_sources.h"
#include "files/text.h"
#include "files/vorbis_order.h"

namespace bandwright::internal {
namespace {

using namespace std::string_view_literals;

SampleFormat narrowest_format(int sndfile_format) {
  switch (sndfile_format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_PCM_16:
    case SF_FORMAT_DPCM_8:
    case SF_FORMAT_DPCM_16:
    case SF_FORMAT_DWVW_12:
    case SF_FORMAT_DWVW_16:
    case SF_FORMAT_ALAC_16: return SampleFormat::s16;
    case SF_FORMAT_PCM_24:
    case SF_FORMAT_DWVW_24:
    case SF_FORMAT_ALAC_20:
    case SF_FORMAT_ALAC_24: return SampleFormat::s24;
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_ALAC_32: return SampleFormat::s32;
    case SF_FORMAT_DOUBLE: return SampleFormat::f64;
    default: return SampleFormat::f32;
  }
}

/// In a WAV, or bare.
bool has_mpeg_codec(const SF_INFO& info) {
  const int codec = info.format & SF_FORMAT_SUBMASK;
  return codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III;
}

/// Whether the channels are in Vorbis's order, which libsndfile leaves them in. Of Opus, only
/// mapping family 1 is.
bool has_vorbis_order(const InputFile& file, const SF_INFO& info) {
  constexpr Index kOpusFamilyAt = 46;
  if (info.channels < 3 || info.channels > 8) return false;
  const int codec = info.format & SF_FORMAT_SUBMASK;
  return codec == SF_FORMAT_VORBIS || (codec == SF_FORMAT_OPUS && file.read_at(kOpusFamilyAt, 1) == "\1");
}

[[noreturn]] void fail_unrecognised(const InputFile& file) {
  fail(ErrorCode::invalid_data, "{}: is not a sound file of a known type; convert it to WAV or FLAC",
       file.name());
}

/// Without a tag, libsndfile tries MPEG only after looking for the resource fork of a file with no name. Any
/// `.AppleDouble` or `._` in the current folder passes for that.
constexpr std::string_view kEmptyId3Tag = "ID3\3\0\0\0\0\0\12\0\0\0\0\0\0\0\0\0\0"sv;

/// Reads through callbacks, so that libsndfile sees the contents only, and never guesses from a name.
class SndfileSource final : public Source {
 public:
  SndfileSource(InputFile file, bool is_mpeg)
      : file_(std::move(file)), is_mpeg_(is_mpeg), prefix_(is_mpeg ? kEmptyId3Tag : "") {
    SF_INFO info = open();
    // Only now is it known that a WAV holds MP3, whose size `on_seek` must hide.
    if (has_mpeg_codec(info) && !std::exchange(is_mpeg_, true)) info = open();
    shape_ = {.channels = info.channels, .rate = info.samplerate, .format = narrowest_format(info.format)};
    has_vorbis_order_ = has_vorbis_order(file_, info);
    if (has_vorbis_order_) shape_.channel_mask = implied_channel_mask(info.channels);
    // The length of an MP3 may be an estimate.
    if (!is_mpeg_ && info.frames != SF_COUNT_MAX) shape_.frames = info.frames;
    if (shape_.frames == 0) fail_without_frames(file_);
  }

  [[nodiscard]] const StreamShape& shape() const override { return shape_; }

  Index read(std::span<std::byte> frames) override {
    const Index wanted = std::ssize(frames) / shape_.frame_bytes();
    if (wanted == 0) return 0;
    const Index count = decode(wanted, frames.data());
    guard_.rethrow();
    if (sf_error(sound_.get()) != SF_ERR_NO_ERROR) {
      fail_damaged(file_, fmt::format("decoding fails at or after frame {}", position_ + count));
    }
    require_finite(file_, shape_, frames.first(count * shape_.frame_bytes()), position_);
    position_ += count;
    if (count < wanted && shape_.frames && position_ < *shape_.frames) {
      fail_short_of_frames(file_, position_, *shape_.frames);
    }
    if (count < wanted && is_mpeg_) require_last_mpeg_stream();
    if (position_ == 0) fail_without_frames(file_);
    return count;
  }

 private:
  SF_INFO open() {
    // libsndfile keeps the reason for a failure to open in one global variable.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    SF_VIRTUAL_IO callbacks{.get_filelen = on_length, .seek = on_seek, .read = on_read, .tell = on_tell};
    SF_INFO info{};
    offset_ = -std::ssize(prefix_);
    sound_.reset(sf_open_virtual(&callbacks, SFM_READ, &info, this));
    guard_.rethrow();
    if (sound_) return info;
    if (is_mpeg_ || sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT) fail_unrecognised(file_);
    fail(ErrorCode::invalid_data, "{}: cannot be read as a sound file ({}); convert it to WAV or FLAC",
         file_.name(), printable(trim(sf_strerror(nullptr), " .\n")));
  }

  /// libsndfile reports a plain end where the rate or the channels change, or a Xing header's count runs out.
  void require_last_mpeg_stream() const {
    constexpr Index kMostTagBytes = Index{1} << 24;
    const Index unread = std::clamp<Index>(*file_.size() - offset_, 0, kMostTagBytes);
    if (!holds_mpeg_stream(file_.read_at(offset_, unread))) return;
    fail(ErrorCode::unsupported,
         "{}: joins several MP3 streams, the first of {} frames; convert it to WAV or FLAC", file_.name(),
         position_);
  }

  Index decode(Index frames, std::byte* output) {
    switch (shape_.format) {
      case SampleFormat::s16: return decode_as<2>(sf_readf_int, integers_, frames, output);
      case SampleFormat::s24: return decode_as<3>(sf_readf_int, integers_, frames, output);
      case SampleFormat::s32: return decode_as<4>(sf_readf_int, integers_, frames, output);
      case SampleFormat::f32: return decode_as<4>(sf_readf_float, floats_, frames, output);
      default: return decode_as<8>(sf_readf_double, doubles_, frames, output);
    }
  }

  /// Keeps the top `kBytes` of each value, since libsndfile left-justifies integers.
  template <std::size_t kBytes, class Value>
  Index decode_as(sf_count_t (*read_frames)(SNDFILE*, Value*, sf_count_t), std::vector<Value>& values,
                  Index frames, std::byte* output) {
    values.resize(frames * shape_.channels);
    const Index count = read_frames(sound_.get(), values.data(), frames);
    const Index samples = count * shape_.channels;
    if constexpr (std::is_same_v<Value, float>) {
      if (has_vorbis_order_) reorder_as_wav(std::span(values).first(samples), shape_.channels);
    }
    const std::byte* tops = std::as_bytes(std::span(values)).data() + sizeof(Value) - kBytes;
    for (Index i = 0; i < samples; ++i) std::memcpy(output + i * kBytes, tops + i * sizeof(Value), kBytes);
    return count;
  }

  static SndfileSource& from(void* self) { return *static_cast<SndfileSource*>(self); }
  static sf_count_t on_length(void* self) {
    return std::ssize(from(self).prefix_) + *from(self).file_.size();
  }
  static sf_count_t on_tell(void* self) { return std::ssize(from(self).prefix_) + from(self).offset_; }

  static sf_count_t on_seek(sf_count_t distance, int whence, void* self) {
    // Given the size of an MP3 with no stated length, libsndfile estimates one and stops there, which
    // crops a file of variable bit rate.
    if (whence == SEEK_END && from(self).is_mpeg_) return -1;
    Index origin = 0;
    if (whence == SEEK_CUR) origin = on_tell(self);
    if (whence == SEEK_END) origin = on_length(self);
    if (distance < -origin || distance > SF_COUNT_MAX - origin) return -1;
    from(self).offset_ = origin + distance - std::ssize(from(self).prefix_);
    return on_tell(self);
  }

  static sf_count_t on_read(void* bytes, sf_count_t count, void* self) {
    SndfileSource& source = from(self);
    if (count <= 0 || on_tell(self) >= on_length(self)) return 0;
    return source.guard_.run(Index{0},
                             [&] { return source.fetch(std::span(static_cast<std::byte*>(bytes), count)); });
  }

  Index fetch(std::span<std::byte> bytes) {
    auto unread_prefix = std::as_bytes(std::span(prefix_)).last(std::max<Index>(-offset_, 0));
    auto done = static_cast<Index>(take_bytes(unread_prefix, bytes));
    done += file_.read_at(offset_ + done, bytes.subspan(done));
    offset_ += done;
    return done;
  }

  InputFile file_;
  bool is_mpeg_;
  std::string_view prefix_;  ///< What libsndfile sees before the file.
  Index offset_ = 0;         ///< Where libsndfile is in the file. Negative in the prefix.
  CallbackGuard guard_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
  StreamShape shape_;
  bool has_vorbis_order_ = false;
  Index position_ = 0;
  // The caller's bytes may lie at any alignment, so libsndfile decodes into one of these.
  std::vector<int> integers_;
  std::vector<float> floats_;
  std::vector<double> doubles_;
};

}  // namespace

std::unique_ptr<Source> open_with_sndfile(InputFile file, Signature signature) {
  if (only_seems_mpeg(file)) fail_unrecognised(file);

  return std::make_unique<SndfileSource>(std::move(file), signature == Signature::maybe_mpeg);
}

}  // namespace bandwright::internal
