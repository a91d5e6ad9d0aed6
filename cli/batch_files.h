// Which files a batch reads, and what it calls their outputs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sound_options.h"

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
  std::vector<std::string> skipped;    ///< Files in folders that are not sound.
  std::vector<BatchFailure> failures;  ///< Folders that give no file.
};

/// In the order given, and a folder's files by name. Throws if two inputs would have one output.
BatchListing list_batch(const SoundArguments& arguments);

}  // namespace bandwright::cli
