#pragma once

#include <filesystem>
#include <vector>

namespace bandwright::cli {

/// Folders made for outputs, which are removed again if the outputs never come.
class NewFolders {
 public:
  NewFolders() = default;
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders();

  /// Makes `folder`, and those above it, unless they exist.
  void create(const std::filesystem::path& folder);
  void keep() { created_.clear(); }

 private:
  std::vector<std::filesystem::path> created_;  ///< Parents first.
};

}  // namespace bandwright::cli
