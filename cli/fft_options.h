#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "bandwright/fft.h"
#include "command.h"
#include "common_options.h"
#include "core/integers.h"

namespace bandwright::cli {

struct FftArguments {
  std::filesystem::path input;
  std::filesystem::path output;
  std::vector<int> axes = {-1};
  bool inverse = false;
  bool real = false;
  std::optional<FftKind> dct;
  std::optional<internal::Index> size;
  FftNorm norm = FftNorm::backward;
  CommonArguments common;
};

/// The options fill in `arguments`, which must outlive them.
std::vector<OptionGroup> fft_options(FftArguments& arguments);

}  // namespace bandwright::cli
