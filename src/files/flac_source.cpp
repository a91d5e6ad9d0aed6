// libsndfile refuses some valid FLAC (12 bits, no sample count) and checks no MD5, so this uses libFLAC.
#include <FLAC/stream_decoder.h>

#include <new>
#include <utility>
#include <vector>

#include "core/fail.h"
#include "files/callback_guard.h"
#include "files/flac_metadata.h"
#include "files/samples.h"
#include "files/sound_faults.h"
#include "files/sound_sources.h"

namespace bandwright::internal {
namespace {

constexpr Index kId3v1Bytes = 128;

/// Left-justifies samples of `bits` bits.
template <int kBytes>
void interleave(std::span<const FLAC__int32* const> channels, Index frames, int bits, std::byte* output) {
  const int shift = 8 * kBytes - bits;
  const Index frame_bytes = std::ssize(channels) * kBytes;
  for (const FLAC__int32* channel : channels) {
    for (Index frame = 0; frame < frames; ++frame) {
      store_integer<kBytes>(channel[frame] << shift, output + frame * frame_bytes);
    }
    output += kBytes;
  }
}

class FlacSource final : public Source {
 public:
  FlacSource(InputFile file, Signature signature) : file_(std::move(file)) {
    if (!decoder_) throw std::bad_alloc();
    FLAC__stream_decoder_set_md5_checking(decoder_.get(), 1);
    FLAC__stream_decoder_set_metadata_respond(decoder_.get(), FLAC__METADATA_TYPE_VORBIS_COMMENT);
    const auto start = signature == Signature::ogg_flac ? FLAC__stream_decoder_init_ogg_stream
                                                        : FLAC__stream_decoder_init_stream;
    const auto status = start(decoder_.get(), on_read, nullptr, on_tell, nullptr, nullptr, on_block,
                              on_metadata, on_error, this);
    if (status != FLAC__STREAM_DECODER_INIT_STATUS_OK) {
      fail(ErrorCode::unsupported, "{}: libFLAC cannot decode it ({})", file_.name(),
           FLAC__StreamDecoderInitStatusString[status]);
    }
    const bool succeeded = FLAC__stream_decoder_process_until_end_of_metadata(decoder_.get()) != 0;
    guard_.rethrow();
    if (!succeeded && input_ended_) fail_before_samples(file_);
    if (!succeeded || shape_.rate == 0) fail_damaged(file_, "its FLAC header is invalid");
    block_end_ = decoded_bytes();
  }

  [[nodiscard]] const StreamShape& shape() const override { return shape_; }

  Index read(std::span<std::byte> frames) override {
    std::size_t filled = 0;
    while (filled < frames.size() && (!unread_.empty() || decode_block())) {
      filled += take_bytes(unread_, frames.subspan(filled));
    }
    return static_cast<Index>(filled) / shape_.frame_bytes();
  }

  void interrupt() noexcept override { file_.interrupt(); }

 private:
  /// Returns false at the end.
  bool decode_block() {
    while (unread_.empty() && !finished_) {
      const bool succeeded = FLAC__stream_decoder_process_single(decoder_.get()) != 0;
      guard_.rethrow();
      if (!unread_.empty()) {
        block_end_ = decoded_bytes();
        // Stopping at the count leaves any tag at the end alone.
        if (position_ == shape_.frames) finish();
      } else if (input_ended_) {
        require_clean_end();
        finish();
      } else if (!succeeded || lost_a_block_) {
        fail_at_bad_block();
      }
    }
    return !unread_.empty();
  }

  void require_clean_end() const {
    if (shape_.frames) fail_short_of_frames(file_, position_, *shape_.frames);
    if (block_end_ && *block_end_ < file_.position()) {
      const bool is_tag = file_.size() == *block_end_ + kId3v1Bytes && file_.read_at(*block_end_, 3) == "TAG";
      if (!is_tag) fail_truncated(file_, fmt::format("it ends inside the block at frame {}", position_));
    }
    if (position_ == 0) fail_without_frames(file_);
  }

  void finish() {
    finished_ = true;
    if (FLAC__stream_decoder_finish(decoder_.get()) == 0) {
      fail_damaged(file_, "its samples do not match their MD5 checksum");
    }
  }

  /// Unknown inside Ogg.
  [[nodiscard]] std::optional<Index> decoded_bytes() const {
    FLAC__uint64 position = 0;
    if (FLAC__stream_decoder_get_decode_position(decoder_.get(), &position) == 0) return std::nullopt;
    return static_cast<Index>(position);
  }

  [[noreturn]] void fail_at_bad_block() const {
    fail_damaged(file_, fmt::format("the block at frame {} is invalid or fails its CRC", position_));
  }

  void take_block(const FLAC__FrameHeader& header, const FLAC__int32* const* samples) {
    // libFLAC puts silence in the place of a bad block.
    if (lost_a_block_) fail_at_bad_block();
    if (std::cmp_not_equal(header.channels, shape_.channels) ||
        std::cmp_not_equal(header.bits_per_sample, bits_) ||
        std::cmp_not_equal(header.sample_rate, shape_.rate)) {
      fail(ErrorCode::unsupported, "{}: changes its rate, channels or bits at frame {}; split it there",
           file_.name(), position_);
    }
    const Index frames = header.blocksize;
    if (shape_.frames && position_ + frames > *shape_.frames) {
      fail_damaged(file_,
                   fmt::format("it has more than the {} frames that its header gives", *shape_.frames));
    }
    block_.resize(frames * shape_.frame_bytes());
    const std::span channels(samples, header.channels);
    switch (shape_.format) {
      case SampleFormat::s16: interleave<2>(channels, frames, bits_, block_.data()); break;
      case SampleFormat::s24: interleave<3>(channels, frames, bits_, block_.data()); break;
      default: interleave<4>(channels, frames, bits_, block_.data());
    }
    unread_ = block_;
    position_ += frames;
  }

  static FlacSource& from(void* self) { return *static_cast<FlacSource*>(self); }

  static FLAC__StreamDecoderReadStatus on_read(const FLAC__StreamDecoder* /*decoder*/, FLAC__byte* bytes,
                                               std::size_t* count, void* self) {
    return from(self).guard_.run(FLAC__STREAM_DECODER_READ_STATUS_ABORT, [&] {
      *count = from(self).file_.read(std::as_writable_bytes(std::span(bytes, *count)));
      if (*count > 0) return FLAC__STREAM_DECODER_READ_STATUS_CONTINUE;
      from(self).input_ended_ = true;
      return FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    });
  }

  static FLAC__StreamDecoderTellStatus on_tell(const FLAC__StreamDecoder* /*decoder*/, FLAC__uint64* position,
                                               void* self) {
    *position = from(self).file_.position();
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
  }

  static FLAC__StreamDecoderWriteStatus on_block(const FLAC__StreamDecoder* /*decoder*/,
                                                 const FLAC__Frame* block, const FLAC__int32* const* samples,
                                                 void* self) {
    return from(self).guard_.run(FLAC__STREAM_DECODER_WRITE_STATUS_ABORT, [&] {
      from(self).take_block(block->header, samples);
      return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    });
  }

  /// Gets STREAMINFO, and then any comments.
  static void on_metadata(const FLAC__StreamDecoder* /*decoder*/, const FLAC__StreamMetadata* metadata,
                          void* self) {
    FlacSource& source = from(self);
    if (metadata->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
      source.shape_.channel_mask = stated_channel_mask(*metadata).value_or(source.shape_.channel_mask);
      return;
    }
    const auto& stream = metadata->data.stream_info;
    source.bits_ = static_cast<int>(stream.bits_per_sample);
    source.shape_ = {.channels = static_cast<int>(stream.channels),
                     .rate = static_cast<int>(stream.sample_rate),
                     .format = SampleFormat::s16,
                     .channel_mask = implied_channel_mask(static_cast<int>(stream.channels))};
    if (source.bits_ > 16) source.shape_.format = source.bits_ > 24 ? SampleFormat::s32 : SampleFormat::s24;
    if (stream.total_samples > 0) source.shape_.frames = static_cast<Index>(stream.total_samples);
  }

  static void on_error(const FLAC__StreamDecoder* /*decoder*/, FLAC__StreamDecoderErrorStatus /*status*/,
                       void* self) {
    from(self).lost_a_block_ = true;
  }

  InputFile file_;
  StreamShape shape_;
  int bits_ = 0;
  CallbackGuard guard_;
  std::vector<std::byte> block_;
  std::span<const std::byte> unread_;  ///< The end of `block_`.
  Index position_ = 0;                 ///< Frames decoded.
  std::optional<Index> block_end_;     ///< Where in the file the last good block ended.
  bool lost_a_block_ = false;
  bool input_ended_ = false;
  bool finished_ = false;
  std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> decoder_{FLAC__stream_decoder_new(),
                                                                                FLAC__stream_decoder_delete};
};

}  // namespace

std::unique_ptr<Source> open_flac(InputFile file, Signature signature) {
  return std::make_unique<FlacSource>(std::move(file), signature);
}

}  // namespace bandwright::internal
