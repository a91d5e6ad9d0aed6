// ImageJ's private tags, with colour tables, display ranges, slice labels, selections and notes. One tag
// holds a table of contents and the blocks, and the other the length of each.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace bandwright::internal {

constexpr std::uint32_t kImagejLengthsTag = 50838;
constexpr std::uint32_t kImagejBlocksTag = 50839;

struct ImagejBlock {
  std::string type;   ///< Four characters, such as "luts".
  std::string bytes;  ///< As in a little-endian file.

  bool operator==(const ImagejBlock&) const = default;
};

/// The values of the two tags, as they lie in a file.
struct ImagejTags {
  std::string lengths;
  std::string blocks;
};

/// Nothing if the tags contradict each other.
std::optional<std::vector<ImagejBlock>> parse_imagej_blocks(const ImagejTags& tags, bool is_big_endian);

/// For a little-endian file.
ImagejTags imagej_tags(const std::vector<ImagejBlock>& blocks);

}  // namespace bandwright::internal
