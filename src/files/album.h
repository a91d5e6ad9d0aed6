// Sound files that follow one another without a gap, as one time line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "bandwright/precision.h"
#include "run/source.h"

namespace bandwright::internal {

/// Frames of sound around one track.
struct Margins {
  Index before = 0;
  Index after = 0;
};

struct Excerpt {
  std::unique_ptr<Source> source;
  Margins margins;  ///< What `source` has besides the track's own frames.
};

class Album {
 public:
  /// All tracks have one rate and one count of channels. `shape` is as `open_sound` gives it.
  void add(const std::filesystem::path& path, const StreamShape& shape, Index frames);

  /// A track's length once the whole album is at `rate`. These add up to the album's.
  [[nodiscard]] Index frames_of(std::size_t track, int rate) const;

  /// A track at `rate`, as floats, with at least `wanted.before` frames before it unless the album has fewer,
  /// and just `wanted.after` frames after it. A neighbour is silent from where it is damaged, and so is
  /// the time after the last track. The album must outlive the excerpt.
  [[nodiscard]] Excerpt excerpt(std::size_t track, Margins wanted, int rate, Precision precision) const;

  struct Track {
    std::filesystem::path path;
    StreamShape shape;
    std::uintmax_t bytes = 0;
    Index first = 0;
    Index end = 0;
  };

 private:
  std::vector<Track> tracks_;
};

/// Reads `source` to its end.
Index count_frames(Source& source);

}  // namespace bandwright::internal
