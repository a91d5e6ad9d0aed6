#include "files/flac_metadata.h"

#include <FLAC/metadata.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <new>
#include <string>
#include <utility>

#include "files/text.h"
#include "files/wav_constants.h"

namespace bandwright::internal {
namespace {

constexpr const char* kMaskName = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK";
/// A block counts its bytes in 24 bits, and the encoder adds its own name to the comments.
constexpr std::size_t kMostBlockBytes = (std::size_t{1} << 24) - 1024;

FlacBlock new_block(FLAC__MetadataType type) {
  FlacBlock block(FLAC__metadata_object_new(type), FLAC__metadata_object_delete);
  if (!block) throw std::bad_alloc();
  return block;
}

void add_comment(FLAC__StreamMetadata& comments, const std::string& name, const std::string& value) {
  std::string text = name + "=" + value;
  if (comments.length + text.size() > kMostBlockBytes) return;
  // It refuses what is not legal.
  FLAC__metadata_object_vorbiscomment_append_comment(
      &comments, {static_cast<FLAC__uint32>(text.size()), reinterpret_cast<FLAC__byte*>(text.data())},
      /*copy=*/1);
}

/// By value, since libFLAC takes pointers that are not const, even to copy from.
std::optional<FlacBlock> picture_of(Cover cover) {
  if (cover.bytes.size() + cover.description.size() + cover.media_type.size() > kMostBlockBytes)
    return std::nullopt;
  FlacBlock block = new_block(FLAC__METADATA_TYPE_PICTURE);
  const auto bytes = [](std::string& text) { return reinterpret_cast<FLAC__byte*>(text.data()); };
  // The encoder refuses an icon (kinds 1 and 2) whose size is not stated, and ID3 states none.
  const bool is_plain = cover.kind > 2 && cover.kind < FLAC__STREAM_METADATA_PICTURE_TYPE_UNDEFINED;
  block->data.picture.type = static_cast<FLAC__StreamMetadata_Picture_Type>(is_plain ? cover.kind : 0);
  const bool is_legal =
      FLAC__metadata_object_picture_set_mime_type(block.get(), cover.media_type.data(), 1) != 0 &&
      FLAC__metadata_object_picture_set_description(block.get(), bytes(cover.description), 1) != 0 &&
      FLAC__metadata_object_picture_set_data(block.get(), bytes(cover.bytes), cover.bytes.size(), 1) != 0 &&
      FLAC__metadata_object_picture_is_legal(block.get(), nullptr) != 0;
  return is_legal ? std::optional(std::move(block)) : std::nullopt;
}

}  // namespace

std::uint32_t implied_channel_mask(int channels) {
  constexpr std::array<std::uint32_t, FLAC__MAX_CHANNELS + 1> kMasks = {0,     0,     0,     0x7,  0x33,
                                                                        0x607, 0x60F, 0x70F, 0x63F};
  return kMasks.at(channels);
}

std::optional<std::uint32_t> stated_channel_mask(const FLAC__StreamMetadata& comments) {
  const int index = FLAC__metadata_object_vorbiscomment_find_entry_from(&comments, 0, kMaskName);
  if (index < 0) return std::nullopt;
  const auto& entry = comments.data.vorbis_comment.comments[index];
  const std::string text = lower_case({reinterpret_cast<const char*>(entry.entry), entry.length});
  const std::size_t prefix = text.find("=0x");
  if (prefix == std::string::npos) return std::nullopt;
  std::uint32_t mask = 0;
  const auto error = std::from_chars(&text[prefix + 3], std::to_address(text.end()), mask, 16).ec;
  return error == std::errc() ? std::optional(mask) : std::nullopt;
}

std::vector<FlacBlock> flac_blocks(const Tags& tags, const StreamShape& shape) {
  std::vector<FlacBlock> blocks;
  FLAC__StreamMetadata& comments = *blocks.emplace_back(new_block(FLAC__METADATA_TYPE_VORBIS_COMMENT));
  if (!is_usual_mask(shape) && shape.channel_mask != implied_channel_mask(shape.channels))
    add_comment(comments, kMaskName, fmt::format("0x{:04X}", shape.channel_mask));
  for (const auto& [name, values] : tags.fields) {
    for (const std::string& value : values) add_comment(comments, name, value);
  }
  for (const Cover& cover : tags.covers) {
    if (auto picture = picture_of(cover)) blocks.push_back(std::move(*picture));
  }
  return blocks;
}

}  // namespace bandwright::internal
