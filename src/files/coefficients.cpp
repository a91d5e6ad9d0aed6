#include "files/coefficients.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fail.h"
#include "core/host_memory.h"
#include "files/coefficient_text.h"
#include "files/file_name.h"
#include "files/image/image_file.h"
#include "files/resampler.h"
#include "files/resampling.h"
#include "files/samples.h"
#include "files/signature.h"
#include "files/sound_file.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

// These stop an endless pipe, or a film given by mistake, before it exhausts the memory.
constexpr Index kMostBytes = Index{1} << 30;
constexpr Index kMostTaps = Index{1} << 27;
constexpr Index kPieceBytes = Index{1} << 18;
// Floats scaled like 32-bit integers reach this. Bytes in the wrong format have exponents of any size.
constexpr double kLargestRawTap = 0x1p31;

void require_few_taps(std::string_view name, Index taps) {
  if (taps > kMostTaps) {
    fail(ErrorCode::unsupported, "{}: has more than {} taps over all its channels; shorten the filter", name,
         kMostTaps);
  }
  require_room_for_taps(name, taps);
}

/// Appends interleaved `frames`.
void append_taps(std::span<const std::byte> frames, SampleFormat format, std::vector<Fir>& channels) {
  std::vector<double> samples(frames.size() / bytes_of(format));
  load_samples(frames, format, samples);
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    for (std::size_t i = channel; i < samples.size(); i += channels.size())
      channels[channel].push_back(samples[i]);
  }
}

Coefficients read_sound(InputFile file) {
  const std::string name = file.name();
  const auto source = open_sound(std::move(file));
  const StreamShape& shape = source->shape();
  require_few_taps(name, shape.frames.value_or(0) * shape.channels);
  Coefficients result{.channels = std::vector<Fir>(shape.channels), .rate = shape.rate};
  for (Fir& taps : result.channels) taps.reserve(shape.frames.value_or(0));
  std::vector<std::byte> piece(round_up(kPieceBytes, shape.frame_bytes()));
  while (const Index frames = source->read(piece)) {
    if (!shape.frames) require_few_taps(name, (std::ssize(result.channels[0]) + frames) * shape.channels);
    append_taps(std::span(piece).first(frames * shape.frame_bytes()), shape.format, result.channels);
  }
  return result;
}

std::optional<SampleFormat> format_named_by(std::string_view extension) {
  if (extension == ".dbl" || extension == ".f64") return SampleFormat::f64;
  if (extension == ".f32") return SampleFormat::f32;
  return std::nullopt;
}

/// The types of picture that may be written as lines of numbers.
bool names_plain_picture(std::string_view extension) {
  return extension == ".pbm" || extension == ".pgm" || extension == ".ppm" || extension == ".pnm";
}

[[noreturn]] void refuse_picture(std::string_view name) {
  fail(ErrorCode::invalid_data, "{}: is a picture, not taps; give a sound or text file", name);
}

}  // namespace

Coefficients parse_raw(std::string_view name, std::span<const std::byte> bytes, SampleFormat format,
                       std::string_view remedy) {
  if (std::ssize(bytes) % bytes_of(format) != 0) {
    fail(ErrorCode::invalid_data, "{}: its {} bytes are not a whole number of {} samples; {}", name,
         bytes.size(), name_of(format), remedy);
  }
  if (const auto tap = find_non_finite(bytes, format)) {
    fail(ErrorCode::invalid_data, "{}: read as {}, tap {} is NaN or infinite; {}", name, name_of(format),
         *tap, remedy);
  }
  require_few_taps(name, std::ssize(bytes) / bytes_of(format));
  Coefficients result;
  Fir& taps = result.channels.emplace_back(bytes.size() / bytes_of(format));
  load_samples(bytes, format, taps);
  const auto huge = std::ranges::find_if(taps, [](double tap) { return std::abs(tap) > kLargestRawTap; });
  if (huge != taps.end()) {
    fail(ErrorCode::invalid_data, "{}: read as {}, tap {} is {:.3g}, which is too large for a filter; {}",
         name, name_of(format), huge - taps.begin(), *huge, remedy);
  }
  return result;
}

std::string read_all(InputFile& file) {
  std::string bytes;
  if (const Index size = file.size().value_or(0); size <= kMostBytes) {
    require_host_memory(file.name(), 2.0 * static_cast<double>(size));  // Text is copied once.
    bytes.reserve(size);
  }
  while (file.size().value_or(file.position()) <= kMostBytes && file.position() <= kMostBytes) {
    const std::string piece = file.read(kPieceBytes);
    if (piece.empty()) return bytes;
    bytes += piece;
  }
  fail(ErrorCode::unsupported, "{}: is over 1 GiB, which is too large for a filter", file.name());
}

// Digits taken for samples would make a filter of loud noise. Samples can look like text by chance, but not
// like lines of numbers for 32 bytes on end.
bool is_plainly_text(std::string_view extension, std::string_view bytes) {
  if (extension == ".txt" || extension == ".csv") return true;
  return bytes.size() >= 32 && contains(bytes, "\n") &&
         bytes.find_first_not_of("0123456789+-.,;eE \t\r\n") == std::string_view::npos;
}

Coefficients read_coefficients(const std::filesystem::path& path, std::optional<SampleFormat> raw_format) {
  InputFile file(path);
  if (is_surely_sound(peek_signature(file))) return read_sound(std::move(file));

  const std::string extension = extension_of(path);
  const std::optional<SampleFormat> named_format = format_named_by(extension);
  if (named_format) raw_format = named_format;
  if (!raw_format && (extension == ".pcm" || extension == ".bin")) raw_format = SampleFormat::f32;
  if (raw_format && file.size() && !is_plainly_text(extension, file.peek(kPieceBytes)))
    require_few_taps(file.name(), *file.size() / bytes_of(*raw_format));

  const bool may_be_picture = looks_like_image(file);
  const std::string bytes = read_all(file);
  if (bytes.empty()) fail(ErrorCode::invalid_data, "{}: is empty", file.name());
  if (extension == ".rephase" || contains(bytes.substr(0, 20), "rePhase settings")) {
    fail(
        ErrorCode::invalid_data,
        "{}: holds rePhase's settings, not taps; open it in rePhase and export the impulse with \"generate\"",
        file.name());
  }
  // A plain PNM is lines of numbers too, and a column of taps may be headed "P1", so there the name decides.
  if (may_be_picture && names_plain_picture(extension)) refuse_picture(file.name());
  if (!raw_format || is_plainly_text(extension, bytes)) {
    if (const auto text = decode_text(bytes)) {
      require_few_taps(file.name(), std::ranges::count(*text, '\n'));
      return parse_coefficient_text(file.name(), *text);
    }
  }
  if (!raw_format) {
    if (may_be_picture) refuse_picture(file.name());
    fail(ErrorCode::invalid_data,
         "{}: is neither text nor a known type of sound file; if it holds bare samples, give their format "
         "with --fir-format s16, s24, s32, f32 or f64",
         file.name());
  }
  return parse_raw(file.name(), std::as_bytes(std::span(bytes)), *raw_format,
                   named_format ? "if it holds another format, rename it to .raw and give --fir-format"
                                : "check --fir-format");
}

Index change_rate(Coefficients& coefficients, int rate) {
  const auto from = static_cast<int>(coefficients.rate.value_or(rate));
  if (from == rate) return 0;
  require_resamplable(from, rate);
  std::vector<Fir>& channels = coefficients.channels;
  if (resampled_frames(std::ssize(channels.front()), from, rate) * std::ssize(channels) > kMostTaps) {
    fail(ErrorCode::unsupported,
         "at {} Hz it has more than {} taps over all its channels; shorten the filter", rate, kMostTaps);
  }
  coefficients.rate = rate;
  return resample_filters(channels, from, rate);
}

}  // namespace bandwright::internal
