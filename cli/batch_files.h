// Which files a batch reads, what it calls their outputs, and which of them fail.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batch_options.h"

namespace bandwright::cli {

struct BatchFile {
  std::filesystem::path input;
  std::filesystem::path output;
};

struct BatchFailure {
  std::string input;
  std::string message;  ///< It names the input.
};

struct BatchListing {
  std::vector<BatchFile> files;
  std::vector<std::string> skipped;    ///< Files in folders that are of another kind.
  std::vector<BatchFailure> failures;  ///< Folders that give no file.
};

/// What sets sound and pictures apart.
struct BatchKind {
  std::string_view plural;                                      ///< Such as "sound files".
  std::function<bool(const std::filesystem::path&)> is_wanted;  ///< Of a file in a folder. It may throw.
  /// From an input's name. Neither has a folder.
  std::function<std::filesystem::path(const std::filesystem::path&)> output_name;
};

/// In the order given, and a folder's files by name. `first` and `second` stand where IN and OUT would, and
/// may be empty. Throws if two inputs would have one output.
BatchListing list_batch(const std::filesystem::path& first, const std::filesystem::path& second,
                        const BatchArguments& batch, const BatchKind& kind);

/// Throws if any output, of the batch or among `outputs`, is also an input or another output.
void require_distinct_files(const std::vector<BatchFile>& files, std::vector<std::filesystem::path> inputs,
                            std::vector<std::filesystem::path> outputs);

/// For an input of a batch.
void refuse_pipe(const std::filesystem::path& input);
/// For the IN and OUT of a command that is no batch.
void refuse_folders(const std::filesystem::path& input, const std::filesystem::path& output);

/// With the input's name in front, unless the message begins with it.
BatchFailure failure_of(const std::filesystem::path& input, const std::string& message);
void print_failures(std::span<const BatchFailure> failures);
/// A batch's last step.
void require_no_failures(std::size_t failed, std::size_t done);

}  // namespace bandwright::cli
