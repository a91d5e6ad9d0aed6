// What a sound file says of itself: title, artist, cover and the like.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bandwright::internal {

struct Cover {
  int kind = 0;  ///< As ID3v2 and FLAC number them: 3 is the front.
  std::string media_type;
  std::string description;
  std::string bytes;
};

struct Tags {
  /// UTF-8, under the names of Vorbis comments, such as "TITLE".
  std::map<std::string, std::vector<std::string>> fields;
  std::vector<Cover> covers;
};

/// The tags that stay true when the sound is filtered, which its loudness and its encoder do not.
/// A pipe has none, nor has a file whose tags cannot be read.
Tags read_tags(const std::filesystem::path& path);

/// The body of an ID3v2.4 chunk. Empty if there are no tags.
std::string id3_bytes(const Tags& tags);

/// The body of a WAV's LIST chunk, for the fields that INFO has a name for. Empty if there are none.
std::string info_list_bytes(const Tags& tags);

}  // namespace bandwright::internal
