// WAV, RF64 and W64, FLAC's channel mask, and the checks that come before another type of sound is decoded.
#include <vector>

#include "files/mpeg_frames.h"
#include "files/sound_sources.h"
#include "files/truncation.h"
#include "fuzzing.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes) {
  holds_mpeg_stream(bytes);
  only_seems_mpeg(InputFile(HeldFile(bytes).path()));
  read_both_ways(bytes, [](InputFile file) {
    drop_id3_tags(file);
    const Signature signature = peek_signature(file);
    require_complete(file, signature);
    std::string samples;
    if (signature == Signature::flac)
      return std::to_string(open_flac(std::move(file), signature)->shape().channel_mask);
    if (signature != Signature::wav && signature != Signature::w64) return samples;
    const std::optional<WavLayout> layout = read_wav_layout(file);
    if (!layout) return samples;
    const std::unique_ptr<Source> source = open_wav(std::move(file), *layout);
    const StreamShape& shape = source->shape();
    expect(shape.channels > 0 && shape.rate > 0, "sound has channels and a rate");
    std::vector<std::byte> piece(7 * shape.frame_bytes());
    while (const Index frames = source->read(piece))
      samples.append(reinterpret_cast<const char*>(piece.data()), frames * shape.frame_bytes());
    expect(!shape.frames || *shape.frames * shape.frame_bytes() == std::ssize(samples), "the length is true");
    return samples;
  });
}

}  // namespace bandwright::internal
