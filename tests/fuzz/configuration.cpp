// CamillaDSP's configurations.
#include "files/camilla/configuration.h"

#include <algorithm>

#include "files/output_file.h"
#include "fuzzing.h"

namespace bandwright::internal {
namespace {

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace

void fuzz(std::string_view bytes) {
  // Without a slash, a filter's file cannot be one of this machine's.
  if (bytes.find('/') != std::string_view::npos) return;
  // What follows a NUL is the file "taps".
  const std::size_t end = std::min(bytes.find('\0'), bytes.size());
  write_file(scratch_folder() / "speakers.yml", bytes.substr(0, end));
  write_file(scratch_folder() / "taps", bytes.substr(std::min(end + 1, bytes.size())));
  const camilla::Configuration configuration(scratch_folder() / "speakers.yml");
  static_cast<void>(configuration.title());
  const int rate = configuration.rate().value_or(48000);
  const int channels = configuration.channels().value_or(configuration.fewest_channels());
  configuration.require_fit("input", rate, channels);
  const auto fit = [](Coefficients coefficients, const std::string& /*name*/) {
    return LinearFilter{.taps = std::move(coefficients.channels.front())};
  };
  const camilla::Reading reading =
      configuration.read_pipeline({.rate = rate, .channels = channels, .fit = fit});
  expect(!reading.labels.empty(), "a pipeline has outputs");
}

}  // namespace bandwright::internal
