// CamillaDSP's configuration files, of versions 2, 3 and 4.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "files/camilla/context.h"
#include "files/camilla/setting.h"

namespace bandwright::internal::camilla {

/// Every fault throws a message with the file, the line and the key.
class Configuration {
 public:
  /// Reads the file, and checks its keys.
  explicit Configuration(std::filesystem::path path);

  /// Empty if it has none.
  [[nodiscard]] std::string title() const;
  /// Nothing if it takes that of the input.
  [[nodiscard]] std::optional<int> rate() const;
  /// Those of the capture device, if it says.
  [[nodiscard]] std::optional<int> channels() const;
  /// The fewest inputs that the pipeline can have.
  [[nodiscard]] int fewest_channels() const;

  /// Throws unless the input has the capture device's channels, and the rate or a resampler.
  void require_fit(std::string_view input, int input_rate, int input_channels) const;

  /// Reads the coefficient files too.
  [[nodiscard]] Reading read_pipeline(const Context& context) const;

 private:
  std::filesystem::path path_;
  Setting root_;
};

}  // namespace bandwright::internal::camilla
