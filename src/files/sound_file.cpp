#include "files/sound_file.h"

#include <FLAC/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/fail.h"
#include "files/file_name.h"
#include "files/input_faults.h"
#include "files/sound_sinks.h"
#include "files/sound_sources.h"
#include "files/truncation.h"

namespace bandwright::internal {
namespace {

/// WAV counts the bytes of a frame in 16 bits, and AIFF its channels in 15.
constexpr Index kLargestFrameBytes = 0xFFFF;

bool is_flac(const std::filesystem::path& path) { return extension_of(path) == ".flac"; }

std::optional<PcmType> pcm_type_named(std::string_view extension) {
  if (extension == ".wav") return PcmType::wav;
  if (extension == ".rf64") return PcmType::rf64;
  if (extension == ".w64") return PcmType::w64;
  if (extension == ".aif" || extension == ".aiff") return PcmType::aiff;
  if (extension == ".aifc") return PcmType::aifc;
  return std::nullopt;
}

PcmType pcm_type_of(const std::filesystem::path& path) {
  if (path == "-" || is_untyped_stream(path)) return PcmType::wav;
  if (const auto type = pcm_type_named(extension_of(path))) return *type;
  fail(ErrorCode::unsupported,
       "{}: the extension names no type of sound file that can be written; use .wav, .flac, .w64, .aiff or "
       ".rf64",
       output_name(path));
}

SampleFormat flac_format(std::string_view name, const StreamShape& shape, bool format_is_default) {
  if (std::cmp_greater(shape.channels, FLAC__MAX_CHANNELS)) {
    fail(ErrorCode::unsupported, "{}: FLAC holds at most {} channels, not {}; write .wav", name,
         FLAC__MAX_CHANNELS, shape.channels);
  }
  if (FLAC__format_sample_rate_is_valid(shape.rate) == 0) {
    fail(ErrorCode::unsupported, "{}: FLAC cannot hold a rate of {} Hz; write .wav", name, shape.rate);
  }
  if (shape.format == SampleFormat::s16 || shape.format == SampleFormat::s24) return shape.format;
  if (format_is_default) return SampleFormat::s24;
  fail(ErrorCode::unsupported, "{}: FLAC cannot hold {} samples; use --format s24, or write .wav", name,
       name_of(shape.format));
}

}  // namespace

std::unique_ptr<Source> open_sound(const std::filesystem::path& path) { return open_sound(InputFile(path)); }

std::unique_ptr<Source> open_sound(InputFile file) {
  require_not_empty(file);
  drop_id3_tags(file);
  const Signature signature = peek_signature(file);
  require_complete(file, signature);
  if (signature == Signature::flac || signature == Signature::ogg_flac)
    return open_flac(std::move(file), signature);
  if (signature == Signature::wav || signature == Signature::w64) {
    if (const auto layout = read_wav_layout(file)) return open_wav(std::move(file), *layout);
  }
  if (!file.size()) {
    fail(ErrorCode::unsupported,
         "{}: is not plain WAV or FLAC, which is all that a pipe can carry; save it to a file, or convert it "
         "with `ffmpeg -i IN -f wav -`",
         file.name());
  }
  return open_with_sndfile(std::move(file), signature);
}

std::unique_ptr<Source> reopen_sound(const std::filesystem::path& path, const StreamShape& shape) {
  std::unique_ptr<Source> source = open_sound(path);
  if (source->shape() != shape) fail_as_changed(path);
  return source;
}

void fail_as_changed(const std::filesystem::path& path) {
  fail(ErrorCode::invalid_data, "{}: it changed while it was being read; run the command again",
       input_name(path));
}

bool seems_to_be_sound(const std::filesystem::path& path) {
  constexpr auto kOtherExtensions = std::to_array<std::string_view>(
      {".aac", ".ape", ".au", ".caf", ".dff", ".dsf", ".m4a", ".m4b", ".mka", ".mp2", ".mp3", ".mpc", ".oga",
       ".ogg", ".opus", ".tta", ".wma", ".wv"});
  const std::string extension = extension_of(path);
  if (is_writable_extension(extension) || std::ranges::count(kOtherExtensions, extension) > 0) return true;
  InputFile file(path);
  // A ripper's log in UTF-16 begins like MPEG.
  return is_surely_sound(peek_signature(file));
}

bool is_writable_extension(std::string_view extension) {
  return extension == ".flac" || pcm_type_named(extension);
}

SampleFormat writable_format(const std::filesystem::path& path, const StreamShape& shape,
                             bool format_is_default) {
  const std::string name = output_name(path);
  if (shape.channels < 1 || shape.rate < 1) {
    fail(ErrorCode::invalid_argument, "{}: cannot have {} channels at {} Hz", name, shape.channels,
         shape.rate);
  }
  if (is_flac(path)) return flac_format(name, shape, format_is_default);
  const PcmType type = pcm_type_of(path);
  if (shape.frame_bytes() > kLargestFrameBytes) {
    fail(ErrorCode::unsupported, "{}: holds at most {} channels of {}, not {}", name,
         kLargestFrameBytes / bytes_of(shape.format), name_of(shape.format), shape.channels);
  }
  if (shape.frames) require_room(name, type, shape, *shape.frames);
  return shape.format;
}

std::unique_ptr<Sink> create_sound(const std::filesystem::path& path, const StreamShape& shape,
                                   const Tags& tags, int threads) {
  writable_format(path, shape, false);
  if (path == "-" && isatty(STDOUT_FILENO) != 0) {
    fail(ErrorCode::input_output,
         "standard output: is a terminal; pipe the sound to a program, or name a file");
  }
  return is_flac(path) ? create_flac(path, shape, tags, threads)
                       : create_pcm(path, pcm_type_of(path), shape, tags);
}

}  // namespace bandwright::internal
