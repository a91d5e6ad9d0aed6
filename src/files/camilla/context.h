// What a configuration is read for, and what comes of it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "audio/design/pipeline.h"
#include "files/coefficients.h"

namespace bandwright::internal::camilla {

struct Context {
  int rate = 0;      ///< That the filters run at.
  int channels = 0;  ///< Of the input.
  /// For a Raw file that has no `format`, as `read_coefficients` takes it.
  std::optional<SampleFormat> raw_format;
  /// Gives the filter for the one channel of a `Conv`, which may state another rate, or throws.
  std::function<LinearFilter(Coefficients, const std::string& name)> fit;
};

struct Reading {
  Pipeline pipeline;
  std::vector<std::string> labels;           ///< One for each output. Empty where the configuration has none.
  std::vector<std::filesystem::path> files;  ///< Of coefficients.
  std::vector<std::string> warnings;
};

/// With `$samplerate$` and `$channels$` replaced.
std::string expand_tokens(std::string text, const Context& context);

}  // namespace bandwright::internal::camilla
