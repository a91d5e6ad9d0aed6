#include "files/image/imagej_blocks.h"

#include <algorithm>

#include "files/byte_order.h"
#include "files/image/sample_bytes.h"

namespace bandwright::internal {
namespace {

constexpr std::uint64_t kMark = from_big_endian("IJIJ");

/// Text is UTF-16 and ranges are doubles, in the file's byte order. The rest is the same in any file.
int word_bytes(std::string_view type) {
  if (type == "info" || type == "labl" || type == "prop") return 2;
  return type == "rang" ? 8 : 1;
}

}  // namespace

std::optional<std::vector<ImagejBlock>> parse_imagej_blocks(const ImagejTags& tags, bool is_big_endian) {
  const auto number = [&](std::string_view bytes, std::size_t index) {
    return (is_big_endian ? from_big_endian : from_little_endian)(bytes.substr(4 * index, 4));
  };
  std::vector<std::string_view> parts;
  std::string_view rest = tags.blocks;
  for (std::size_t i = 0; i < tags.lengths.size() / 4; ++i) {
    const std::size_t length = number(tags.lengths, i);
    if (length > rest.size()) return std::nullopt;
    parts.push_back(rest.substr(0, length));
    rest.remove_prefix(length);
  }
  if (parts.empty() || parts[0].size() % 8 != 4 || number(parts[0], 0) != kMark) return std::nullopt;

  // After its mark, the table has a type and a count for each run of blocks.
  std::vector<ImagejBlock> blocks;
  for (std::size_t run = 0; run < parts[0].size() / 8; ++run) {
    const std::string type = big_endian(number(parts[0], 2 * run + 1), 4);
    for (std::uint64_t left = number(parts[0], 2 * run + 2); left > 0; --left) {
      if (blocks.size() + 1 == parts.size()) return std::nullopt;
      std::string bytes(parts[blocks.size() + 1]);
      if (bytes.size() % word_bytes(type) != 0) return std::nullopt;
      if (is_big_endian) swap_byte_order(std::as_writable_bytes(std::span(bytes)), word_bytes(type));
      blocks.push_back({type, std::move(bytes)});
    }
  }
  return blocks;
}

ImagejTags imagej_tags(const std::vector<ImagejBlock>& blocks) {
  std::string table = little_endian(kMark, 4);
  for (auto run = blocks.begin(); run != blocks.end();) {
    const auto end =
        std::find_if(run, blocks.end(), [&](const auto& block) { return block.type != run->type; });
    table += little_endian(from_big_endian(run->type), 4) + little_endian(end - run, 4);
    run = end;
  }
  ImagejTags tags{little_endian(table.size(), 4), table};
  for (const ImagejBlock& block : blocks) {
    tags.lengths += little_endian(block.bytes.size(), 4);
    tags.blocks += block.bytes;
  }
  return tags;
}

}  // namespace bandwright::internal
