// `--notch`, `--mask` and `--save-mask`.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "command.h"
#include "image/periodic/notch.h"

namespace bandwright::cli {

struct NoiseArguments {
  std::vector<internal::Notch> notches;  ///< With a radius of 0 where none was given.
  bool finds_notches = false;
  std::optional<std::filesystem::path> mask;
  std::optional<std::filesystem::path> saved_mask;

  [[nodiscard]] bool has_notches() const { return finds_notches || !notches.empty(); }
};

OptionGroup noise_options(NoiseArguments& arguments);

}  // namespace bandwright::cli
