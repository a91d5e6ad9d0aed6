#include "run/chunk_reader.h"

#include <cstring>

namespace bandwright::internal {

std::optional<Chunk> ChunkReader::read(std::byte* buffer) {
  while (!source_ended_ || next_frame_ < skip_ + frames_read_ + extra_) {
    const Chunk chunk = read_any(buffer);
    if (chunk.output.count > 0) return chunk;
  }
  return std::nullopt;
}

Chunk ChunkReader::read_any(std::byte* buffer) {
  const Index frame_bytes = source_.shape().frame_bytes();
  const Span frames{next_frame_, chunk_};
  Span input = intersect({frames.first - history_, history_}, last_input_);
  if (input.count > 0) {
    std::memmove(buffer, last_buffer_ + (input.first - last_input_.first) * frame_bytes,
                 input.count * frame_bytes);
  }
  if (!source_ended_) {
    const Index count =
        source_.read({buffer + input.count * frame_bytes, static_cast<std::size_t>(chunk_ * frame_bytes)});
    input.count += count;
    frames_read_ += count;
    source_ended_ = count < chunk_;
  }
  next_frame_ = frames.end();
  last_buffer_ = buffer;
  last_input_ = input;
  // Until the source ends, this end lies beyond the chunk's.
  return {.frames = frames, .input = input, .output = intersect(frames, {skip_, frames_read_ + extra_})};
}

}  // namespace bandwright::internal
