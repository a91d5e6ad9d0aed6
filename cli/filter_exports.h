// `--save-fir` and `--plot`.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "audio/design/ways.h"
#include "bandwright/precision.h"
#include "command.h"
#include "files/output_file.h"
#include "new_folders.h"
#include "run/sink.h"

namespace bandwright::cli {

struct ExportArguments {
  std::optional<std::filesystem::path> folder;
  std::optional<std::filesystem::path> plot;
};

/// The options fill in `arguments`, which must outlive them.
OptionGroup export_options(ExportArguments& arguments);

struct FilterExports {
  ExportArguments where;
  std::string title;
  std::vector<std::string> labels;                    ///< One for each way.
  std::string channel_word = "channel";               ///< What the plot calls the channels of a way.
  std::function<internal::WayResponses()> responses;  ///< Called only if something is exported.
};

std::vector<std::filesystem::path> paths_of(const FilterExports& exports);

/// The exports, written in full but not yet visible. Without `finish()` they leave nothing behind.
class PendingExports {
 public:
  /// Filters are saved as floats of that precision.
  PendingExports(const FilterExports& exports, int rate, Precision precision);

  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  void finish();

 private:
  NewFolders folders_;  // First, so that it outlives the files in it.
  std::vector<std::unique_ptr<internal::Sink>> filters_;
  std::optional<internal::OutputFile> plot_;
  std::vector<std::string> warnings_;
};

}  // namespace bandwright::cli
