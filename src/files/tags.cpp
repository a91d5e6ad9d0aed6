#include "files/tags.h"

#include <fmt/format.h>
#include <taglib/aifffile.h>
#include <taglib/attachedpictureframe.h>
#include <taglib/fileref.h>
#include <taglib/flacfile.h>
#include <taglib/id3v2tag.h>
#include <taglib/infotag.h>
#include <taglib/mpegfile.h>
#include <taglib/tdebuglistener.h>
#include <taglib/tfilestream.h>
#include <taglib/tpropertymap.h>
#include <taglib/wavfile.h>
#include <taglib/xiphcomment.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>

#include "files/signature.h"

namespace bandwright::internal {
namespace {

using PictureFrame = TagLib::ID3v2::AttachedPictureFrame;

constexpr auto kStalePrefixes = std::to_array<std::string_view>(
    {"REPLAYGAIN_", "R128_", "MP3GAIN_", "ENCODER", "ENCODING", "WAVEFORMATEXTENSIBLE_"});
/// iTunes keeps loudness and padding in comments of these names.
constexpr auto kStaleSuffixes = std::to_array<std::string_view>({"ITUNNORM", "ITUNSMPB"});

constexpr auto kInfoNames = std::to_array<std::pair<const char*, const char*>>({
    {"TITLE", "INAM"},
    {"ARTIST", "IART"},
    {"ALBUM", "IPRD"},
    {"TRACKNUMBER", "IPRT"},
    {"DATE", "ICRD"},
    {"GENRE", "IGNR"},
    {"COMMENT", "ICMT"},
    {"COPYRIGHT", "ICOP"},
});

/// INFO states no encoding. What is not UTF-8 was most likely written by Windows.
class InfoText final : public TagLib::RIFF::Info::StringHandler {
 public:
  [[nodiscard]] TagLib::String parse(const TagLib::ByteVector& bytes) const override {
    const TagLib::String text(bytes, TagLib::String::UTF8);
    return text.isEmpty() ? TagLib::String(bytes, TagLib::String::Latin1) : text;
  }
};

class Silence final : public TagLib::DebugListener {
 public:
  void printMessage(const TagLib::String& /*message*/) override {}
};

/// TagLib fills its tables on first use, without a lock.
std::unique_lock<std::mutex> enter_taglib() {
  static std::mutex mutex;
  static const InfoText info_text;
  static Silence silence;
  std::unique_lock lock(mutex);
  TagLib::RIFF::Info::Tag::setStringHandler(&info_text);
  TagLib::setDebugListener(&silence);
  return lock;
}

/// TagLib picks its reader by the name, so it is told one that suits the contents.
class RenamedStream final : public TagLib::FileStream {
 public:
  RenamedStream(const std::filesystem::path& path, const char* name)
      : FileStream(path.c_str(), /*openReadOnly=*/true), name_(name) {}

  [[nodiscard]] TagLib::FileName name() const override { return name_; }

 private:
  const char* name_;
};

/// Null for a type without tags.
const char* name_for_contents(const std::filesystem::path& path) {
  InputFile file(path);
  drop_id3_tags(file);
  switch (peek_signature(file)) {
    case Signature::wav: return file.peek(4) == "RIFF" ? "sound.wav" : nullptr;
    case Signature::flac: return "sound.flac";
    case Signature::aiff: return "sound.aiff";
    case Signature::maybe_mpeg: return "sound.mp3";
    case Signature::ogg:
    case Signature::ogg_flac: return "sound";  // Its contents tell the codec.
    default: return nullptr;
  }
}

bool is_stale(std::string_view name) {
  return name == "LENGTH" ||
         std::ranges::any_of(kStalePrefixes, [&](auto prefix) { return name.starts_with(prefix); }) ||
         std::ranges::any_of(kStaleSuffixes, [&](auto suffix) { return name.ends_with(suffix); });
}

std::string utf8(const TagLib::String& text) { return text.to8Bit(/*unicode=*/true); }
TagLib::String text_of(const std::string& utf8) { return {utf8, TagLib::String::UTF8}; }
std::string bytes_of(const TagLib::ByteVector& bytes) { return {bytes.begin(), bytes.end()}; }

bool is_link(std::string_view name) {
  return name == "URL" || name == "COPYRIGHTURL" || name.starts_with("URL:") || name.ends_with("WEBPAGE");
}

/// ID3 holds links in Latin-1, of which TagLib would keep each character's low byte.
TagLib::String link_of(const std::string& utf8) {
  if (text_of(utf8).isLatin1()) return text_of(utf8);
  std::string link;
  for (const char byte : utf8) {
    const auto code = static_cast<unsigned char>(byte);
    link += code < 0x80 ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return text_of(link);
}

template <class Picture>
Cover cover_of(const Picture& picture, const TagLib::ByteVector& bytes) {
  return {.kind = picture.type(),
          .media_type = utf8(picture.mimeType()),
          .description = utf8(picture.description()),
          .bytes = bytes_of(bytes)};
}

const TagLib::ID3v2::Tag* id3_tag_of(TagLib::File& file) {
  if (auto* mpeg = dynamic_cast<TagLib::MPEG::File*>(&file)) return mpeg->ID3v2Tag();
  if (auto* wav = dynamic_cast<TagLib::RIFF::WAV::File*>(&file)) return wav->ID3v2Tag();
  return dynamic_cast<TagLib::ID3v2::Tag*>(file.tag());
}

std::vector<Cover> covers_of(TagLib::File& file) {
  std::vector<Cover> covers;
  const auto add = [&](const TagLib::List<TagLib::FLAC::Picture*>& pictures) {
    for (const auto* picture : pictures) covers.push_back(cover_of(*picture, picture->data()));
  };
  if (auto* flac = dynamic_cast<TagLib::FLAC::File*>(&file)) add(flac->pictureList());
  if (auto* comment = dynamic_cast<TagLib::Ogg::XiphComment*>(file.tag())) add(comment->pictureList());
  if (const auto* id3 = id3_tag_of(file)) {
    for (const auto* frame : id3->frameList("APIC")) {
      if (const auto* picture = dynamic_cast<const PictureFrame*>(frame))
        covers.push_back(cover_of(*picture, picture->picture()));
    }
  }
  return covers;
}

/// A WAV may have INFO beside its ID3 tag, with fields that TagLib's properties leave out.
void add_info_fields(const TagLib::RIFF::Info::Tag& info, Tags& tags) {
  const auto add = [&](const char* name, const char* id) {
    if (const TagLib::String text = info.fieldText(id); !text.isEmpty())
      tags.fields.try_emplace(name, std::vector{utf8(text)});
  };
  for (const auto& [name, id] : kInfoNames) add(name, id);
  add("TRACKNUMBER", "ITRK");
}

}  // namespace

Tags read_tags(const std::filesystem::path& path) {
  std::error_code missing;
  if (path == "-" || !std::filesystem::is_regular_file(path, missing)) return {};
  const char* const name = name_for_contents(path);
  if (name == nullptr) return {};

  const auto lock = enter_taglib();
  RenamedStream stream(path, name);
  const TagLib::FileRef reference(&stream, /*readAudioProperties=*/false);
  if (reference.isNull()) return {};
  TagLib::File& file = *reference.file();
  Tags tags{.covers = covers_of(file)};
  const auto* wav = dynamic_cast<TagLib::RIFF::WAV::File*>(&file);
  for (const auto& [field, values] : wav != nullptr ? wav->ID3v2Tag()->properties() : file.properties()) {
    if (is_stale(utf8(field))) continue;
    for (const TagLib::String& value : values) tags.fields[utf8(field)].push_back(utf8(value));
  }
  if (wav != nullptr) add_info_fields(*wav->InfoTag(), tags);
  return tags;
}

std::string id3_bytes(const Tags& tags) {
  if (tags.fields.empty() && tags.covers.empty()) return {};
  const auto lock = enter_taglib();
  TagLib::PropertyMap properties;
  for (const auto& [name, values] : tags.fields) {
    for (const std::string& value : values)
      properties[text_of(name)].append(is_link(name) ? link_of(value) : text_of(value));
  }
  TagLib::ID3v2::Tag id3;
  id3.setProperties(properties);
  for (const Cover& cover : tags.covers) {
    auto frame = std::make_unique<PictureFrame>();
    frame->setTextEncoding(TagLib::String::UTF8);
    frame->setType(static_cast<PictureFrame::Type>(cover.kind));
    frame->setMimeType(text_of(cover.media_type));
    frame->setDescription(text_of(cover.description));
    frame->setPicture({cover.bytes.data(), static_cast<unsigned>(cover.bytes.size())});
    id3.addFrame(frame.release());
  }
  return bytes_of(id3.render());
}

std::string info_list_bytes(const Tags& tags) {
  if (tags.fields.empty()) return {};
  const auto lock = enter_taglib();
  TagLib::RIFF::Info::Tag info;
  for (const auto& [name, id] : kInfoNames) {
    const auto field = tags.fields.find(name);
    if (field == tags.fields.end()) continue;
    TagLib::StringList values;
    for (const std::string& value : field->second) values.append(text_of(value));
    info.setFieldText(id, values.toString("; "));
  }
  return bytes_of(info.render());
}

}  // namespace bandwright::internal
