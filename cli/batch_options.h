// The options that make a batch, of sound or of pictures. Each fills in its arguments, which must outlive it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "command.h"

namespace bandwright::cli {

struct BatchArguments {
  std::filesystem::path folder;  ///< Empty unless this is a batch.
  /// Those after the first two, which stand where IN and OUT would.
  std::vector<std::filesystem::path> more_inputs;
  std::optional<std::string> extension;  ///< With its dot.
};

/// It follows IN and OUT.
Option more_inputs_option(BatchArguments& batch);
Option out_dir_option(BatchArguments& batch);

/// Throws unless outputs can have that extension, which is in lower case and has its dot. `text` is as typed.
using ExtensionCheck = std::function<void(const std::string& extension, std::string_view text)>;

/// It follows `--out-dir`.
Option extension_option(BatchArguments& batch, std::string_view default_help, ExtensionCheck check);

/// For an option that is declared after `--out-dir`, and so taken after it.
void require_batch(const BatchArguments& batch);

}  // namespace bandwright::cli
