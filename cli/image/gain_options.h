// The options of `filter` that give gains. They fill in their arguments, which must outlive them.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "calibration.h"
#include "command.h"
#include "image/gains.h"

namespace bandwright::cli {

struct GainArguments {
  struct Band {
    internal::Band::Kind kind = internal::Band::Kind::lowpass;
    std::vector<Cutoff> cutoffs;  ///< One or two.
  };

  std::vector<Band> bands;
  std::optional<MaskShape> shape;
  std::optional<int> order;
  Length blur;
  std::optional<std::filesystem::path> kernel;
  std::optional<Length> z_spacing;
};

OptionGroup gain_options(GainArguments& arguments);
Option z_spacing_option(GainArguments& arguments);

/// Throws at an option that could have no effect.
void check_gain_arguments(const GainArguments& arguments, bool is_3d);

}  // namespace bandwright::cli
