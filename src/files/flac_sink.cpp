#include <FLAC/stream_encoder.h>

#include <new>
#include <vector>

#include "files/callback_guard.h"
#include "files/flac_metadata.h"
#include "files/output_file.h"
#include "files/samples.h"
#include "files/sound_sinks.h"

namespace bandwright::internal {
namespace {

/// The lowest level with linear prediction, which band-limited sound gains much from.
constexpr int kCompressionLevel = 3;

template <int kBytes>
void unpack(std::span<const std::byte> packed, std::vector<FLAC__int32>& samples) {
  samples.resize(packed.size() / kBytes);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = load_integer<kBytes>(&packed[i * kBytes]);
}

class FlacSink final : public Sink {
 public:
  FlacSink(const std::filesystem::path& path, const StreamShape& shape, const Tags& tags)
      : file_(path), shape_(shape), blocks_(flac_blocks(tags, shape)) {
    FLAC__StreamEncoder* encoder = encoder_.get();
    if (encoder == nullptr) throw std::bad_alloc();
    FLAC__stream_encoder_set_channels(encoder, shape.channels);
    FLAC__stream_encoder_set_bits_per_sample(encoder, 8 * bytes_of(shape.format));
    FLAC__stream_encoder_set_sample_rate(encoder, shape.rate);
    FLAC__stream_encoder_set_streamable_subset(encoder, FLAC__format_sample_rate_is_subset(shape.rate));
    FLAC__stream_encoder_set_compression_level(encoder, kCompressionLevel);
    FLAC__stream_encoder_set_total_samples_estimate(encoder, shape.frames.value_or(0));
    std::vector<FLAC__StreamMetadata*> blocks;
    blocks.reserve(blocks_.size());
    for (const FlacBlock& block : blocks_) blocks.push_back(block.get());
    FLAC__stream_encoder_set_metadata(encoder, blocks.data(), blocks.size());
    // The encoder seeks in order to put the count and the MD5 checksum in the header.
    const auto status =
        FLAC__stream_encoder_init_stream(encoder, on_write, file_.can_seek() ? on_seek : nullptr,
                                         file_.can_seek() ? on_tell : nullptr, nullptr, this);
    check(status == FLAC__STREAM_ENCODER_INIT_STATUS_OK);
  }

  void write(std::span<const std::byte> frames) override {
    if (shape_.format == SampleFormat::s16) {
      unpack<2>(frames, samples_);
    } else {
      unpack<3>(frames, samples_);
    }
    const Index count = std::ssize(samples_) / shape_.channels;
    if (count == 0) return;
    check(FLAC__stream_encoder_process_interleaved(encoder_.get(), samples_.data(), count) != 0);
    written_ += count;
  }

  void finish() override {
    require_promised_frames(file_.name(), shape_, written_);
    check(FLAC__stream_encoder_finish(encoder_.get()) != 0);
    file_.commit();
  }

 private:
  void check(bool succeeded) const {
    guard_.rethrow();
    if (succeeded) return;
    fail(ErrorCode::input_output, "{}: libFLAC cannot encode it ({}); write .wav", file_.name(),
         FLAC__stream_encoder_get_resolved_state_string(encoder_.get()));
  }

  static FlacSink& from(void* self) { return *static_cast<FlacSink*>(self); }

  static FLAC__StreamEncoderWriteStatus on_write(const FLAC__StreamEncoder* /*encoder*/,
                                                 const FLAC__byte* bytes, std::size_t count,
                                                 std::uint32_t /*frames*/, std::uint32_t /*block*/,
                                                 void* self) {
    return from(self).guard_.run(FLAC__STREAM_ENCODER_WRITE_STATUS_FATAL_ERROR, [&] {
      from(self).file_.write(std::as_bytes(std::span(bytes, count)));
      from(self).offset_ += static_cast<Index>(count);
      return FLAC__STREAM_ENCODER_WRITE_STATUS_OK;
    });
  }

  static FLAC__StreamEncoderSeekStatus on_seek(const FLAC__StreamEncoder* /*encoder*/, FLAC__uint64 offset,
                                               void* self) {
    return from(self).guard_.run(FLAC__STREAM_ENCODER_SEEK_STATUS_ERROR, [&] {
      from(self).offset_ = static_cast<Index>(offset);
      from(self).file_.seek(from(self).offset_);
      return FLAC__STREAM_ENCODER_SEEK_STATUS_OK;
    });
  }

  static FLAC__StreamEncoderTellStatus on_tell(const FLAC__StreamEncoder* /*encoder*/, FLAC__uint64* offset,
                                               void* self) {
    *offset = from(self).offset_;
    return FLAC__STREAM_ENCODER_TELL_STATUS_OK;
  }

  OutputFile file_;
  StreamShape shape_;
  std::vector<FlacBlock> blocks_;  // They must outlive the encoder.
  CallbackGuard guard_;
  Index offset_ = 0;
  Index written_ = 0;
  std::vector<FLAC__int32> samples_;
  std::unique_ptr<FLAC__StreamEncoder, void (*)(FLAC__StreamEncoder*)> encoder_{FLAC__stream_encoder_new(),
                                                                                FLAC__stream_encoder_delete};
};

}  // namespace

std::unique_ptr<Sink> create_flac(const std::filesystem::path& path, const StreamShape& shape,
                                  const Tags& tags) {
  return std::make_unique<FlacSink>(path, shape, tags);
}

}  // namespace bandwright::internal
