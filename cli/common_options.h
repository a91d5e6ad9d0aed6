// The options of every command that computes.
#pragma once

#include <optional>
#include <string>

#include "bandwright/precision.h"
#include "command.h"

namespace bandwright::cli {

struct CommonArguments {
  std::string device = "auto";
  int threads = 0;  ///< 0 is all that the process may use.
  std::optional<Precision> precision;
  bool json = false;
  bool explain = false;
  bool quiet = false;
};

/// The options fill in `arguments`, which must outlive them. Commands differ in their default precision.
OptionGroup common_options(
    CommonArguments& arguments,
    std::string precision_help = "single or double. Default single, but double for s32 or f64 input");

/// An option without a value, which sets `target`.
Option flag_option(std::string name, std::string help, bool& target);

}  // namespace bandwright::cli
