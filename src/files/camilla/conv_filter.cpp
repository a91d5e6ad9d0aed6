#include "files/camilla/conv_filter.h"

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "files/camilla/known_keys.h"
#include "files/coefficient_text.h"
#include "files/file_name.h"
#include "files/input_file.h"
#include "files/text.h"

namespace bandwright::internal::camilla {
namespace {

namespace fs = std::filesystem;

constexpr Index kLongestDummy = Index{1} << 27;
constexpr Index kMostSkipped = Index{1} << 40;

struct RawFormat {
  std::optional<SampleFormat> samples;  ///< None for text.
  std::optional<int> padding;           ///< Which byte of four is not part of a 24-bit sample.
};

RawFormat raw_format_of(const Setting& format) {
  using enum SampleFormat;
  return format.choice<RawFormat>({{"TEXT", {}},
                                   {"S16_LE", {s16}},
                                   {"S24_3_LE", {s24}},
                                   {"S24_4_RJ_LE", {s24, 3}},
                                   {"S24_4_LJ_LE", {s24, 0}},
                                   {"S32_LE", {s32}},
                                   {"F32_LE", {f32}},
                                   {"F64_LE", {f64}},
                                   {"S16LE", {s16}},
                                   {"S24LE3", {s24}},
                                   {"S24LE", {s24, 3}},
                                   {"S32LE", {s32}},
                                   {"FLOAT32LE", {f32}},
                                   {"FLOAT64LE", {f64}}});
}

/// In lines of text, or in bytes.
struct Extent {
  Index skip = 0;
  Index count = 0;  ///< 0 is all the rest.
};

fs::path find_file(const Setting& filename, const fs::path& configuration, const Context& context) {
  const std::string name = expand_tokens(filename.text(), context);
  std::string from_windows = name;
  std::ranges::replace(from_windows, '\\', '/');
  std::error_code missing;
  std::vector<fs::path> folders = {configuration.parent_path(), ""};
  // A player often links to the configuration in use, whose filters lie beside the file itself.
  if (fs::is_symlink(configuration, missing)) {
    folders.insert(folders.begin(), fs::canonical(configuration, missing).parent_path());
  }
  for (const fs::path& folder : folders) {
    for (const fs::path& path : {folder / name, folder / from_windows}) {
      if (!name.empty() && fs::exists(path, missing)) return path == "-" ? "./-" : path;
    }
  }
  filename.refuse(fmt::format("there is no file \"{}\"{}", printable(name),
                              fs::path(name).is_absolute()
                                  ? "; correct the path, which may be relative to the configuration"
                                  : " beside the configuration or in the working folder"),
                  ErrorCode::input_output);
}

Coefficients parse_text(const std::string& name, std::string bytes, Extent extent) {
  const std::optional<std::string> text = decode_text(std::move(bytes));
  if (!text) {
    fail(ErrorCode::invalid_data, "{}: is not text; give its format, or type Wav for a sound file", name);
  }
  // Skipped lines stay as blank ones, so that a message counts lines as an editor does.
  std::string kept;
  Index line = 0;
  for (const char character : *text) {
    if (extent.count > 0 && line >= extent.skip + extent.count) break;
    if (line >= extent.skip || character == '\n') kept += character;
    if (character == '\n') ++line;
  }
  return parse_coefficient_text(name, kept);
}

Coefficients parse_samples(const std::string& name, std::string bytes, RawFormat format, Extent extent) {
  const Index width = format.padding ? 4 : bytes_of(*format.samples);
  if (extent.skip == 0 && bytes.starts_with("RIFF")) {
    fail(ErrorCode::invalid_data, "{}: is a WAV file, whose header is not taps; use type Wav", name);
  }
  if (is_plainly_text(extension_of(name), bytes) && decode_text(bytes)) {
    fail(ErrorCode::invalid_data, "{}: is text, not samples; use format TEXT", name);
  }
  bytes.erase(0, extent.skip);
  if (extent.count > 0 && extent.count < std::ssize(bytes)) bytes.resize(round_down(extent.count, width));
  if (bytes.empty() || std::ssize(bytes) % width != 0) {
    fail(ErrorCode::invalid_data,
         "{}: {} bytes are to be read, and a sample has {}; check format, skip_bytes_lines and "
         "read_bytes_lines",
         name, bytes.size(), width);
  }
  if (format.padding) {
    std::string packed;
    for (Index index = 0; index < std::ssize(bytes); ++index) {
      if (index % width != *format.padding) packed += bytes[index];
    }
    bytes = std::move(packed);
  }
  return parse_raw(name, std::as_bytes(std::span(bytes)), *format.samples, "check its format");
}

/// Puts the place of `filename` in front of whatever is wrong with the file.
template <class Work>
auto about(const Setting& filename, const Work& work) {
  try {
    return work();
  } catch (Error& error) {
    // In place, so that it stays of the type that the caller's `fit` threw.
    error = Error(error.code(), fmt::format("{}: {}", filename.place(), error.what()));
    throw;
  }
}

Coefficients read_raw(const Setting& parameters, const fs::path& path, const Context& context) {
  const auto count = [&](std::string_view key) {
    return parameters[key] ? parameters[key].whole(0, kMostSkipped) : 0;
  };
  const Extent extent{.skip = count("skip_bytes_lines"), .count = count("read_bytes_lines")};
  const bool is_described = parameters["format"] || extent.skip > 0 || extent.count > 0;
  const RawFormat format = parameters["format"] ? raw_format_of(parameters["format"]) : RawFormat{};
  Coefficients coefficients = about(parameters["filename"], [&] {
    if (!is_described) return read_coefficients(path, context.raw_format);
    InputFile file(path);
    return format.samples ? parse_samples(file.name(), read_all(file), format, extent)
                          : parse_text(file.name(), read_all(file), extent);
  });
  if (coefficients.channels.size() > 1) {
    parameters["type"].refuse(fmt::format("{} has {} channels; use type Wav, and choose one with channel",
                                          printable(path.string()), coefficients.channels.size()));
  }
  return coefficients;
}

Coefficients read_wav(const Setting& parameters, const fs::path& path) {
  Coefficients coefficients = about(parameters["filename"], [&] { return read_coefficients(path, {}); });
  const Setting channel = parameters["channel"];
  const Index index = channel ? channel.whole(0, kMostSkipped) : 0;
  if (index >= std::ssize(coefficients.channels)) {
    channel.refuse(fmt::format("{} has no channel {}; it has {}, counted from 0", printable(path.string()),
                               index, coefficients.channels.size()));
  }
  std::swap(coefficients.channels[0], coefficients.channels[index]);
  coefficients.channels.resize(1);
  return coefficients;
}

}  // namespace

LinearFilter read_conv(const Setting& filter, const fs::path& configuration, const Context& context,
                       Reading& reading) {
  const Setting parameters = filter["parameters"];
  const Setting type = parameters["type"];
  if (type.is("Values")) {
    Fir taps = parameters["values"].numbers();
    if (taps.empty()) parameters["values"].refuse("is empty; give at least one tap");
    return {.taps = std::move(taps)};
  }
  if (type.is("Dummy")) {
    Fir impulse(parameters["length"].whole(1, kLongestDummy));
    impulse[0] = 1;
    return {.taps = std::move(impulse)};
  }
  if (!type.is("Raw") && !type.is("Wav")) refuse_type(type, "Conv");
  const Setting filename = parameters["filename"];
  const fs::path path = find_file(filename, configuration, context);
  reading.files.push_back(path);
  Coefficients coefficients =
      type.is("Wav") ? read_wav(parameters, path) : read_raw(parameters, path, context);
  const std::string name = fmt::format("{} ({})", filter.key(), path.string());
  return about(filename, [&] { return context.fit(std::move(coefficients), name); });
}

}  // namespace bandwright::internal::camilla
