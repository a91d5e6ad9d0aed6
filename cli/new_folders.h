#pragma once

#include <filesystem>
#include <list>

#include "files/provisional_path.h"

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
  void keep();

 private:
  std::list<internal::ProvisionalPath> created_;  ///< Parents first.
};

}  // namespace bandwright::cli
