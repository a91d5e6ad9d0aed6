#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/integers.h"
#include "core/sample_format.h"

namespace bandwright::internal {

/// The layout of a stream of interleaved frames.
struct StreamShape {
  int channels = 0;
  int rate = 0;
  SampleFormat format = SampleFormat::f32;
  std::optional<Index> frames;  ///< Absent where only the end of the stream tells.
  /// The loudspeakers that the channels are for, as the bits of WAVE_FORMAT_EXTENSIBLE. 0 names none.
  std::uint32_t channel_mask = 0;

  [[nodiscard]] Index frame_bytes() const { return Index{channels} * bytes_of(format); }
  bool operator==(const StreamShape&) const = default;
};

/// Where frames come from. Calls never overlap, but may come from different threads.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] virtual const StreamShape& shape() const = 0;

  /// Fills `frames`, whose size is a whole number of them, and returns how many it read: fewer only at
  /// the end. Throws on damaged input, and on a sample that is not finite.
  virtual Index read(std::span<std::byte> frames) = 0;

  /// Makes a `read` that waits on a pipe, now or later, throw. The one call that may overlap another.
  virtual void interrupt() noexcept {}
};

}  // namespace bandwright::internal
