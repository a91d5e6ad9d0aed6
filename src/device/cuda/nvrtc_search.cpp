#include "device/cuda/nvrtc_search.h"

#include <fmt/format.h>

#include <sstream>
#include <string>
#include <system_error>

#include "core/shared_library.h"
#include "device/gpu/runtime/environment.h"

namespace bandwright::internal {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

/// A relative entry would load code from wherever the user happens to be.
Paths absolute_paths_in(const char* variable) {
  Paths paths;
  std::istringstream list(path_from_environment(variable).string());
  for (std::string entry; std::getline(list, entry, ':');) {
    if (entry.starts_with('/')) paths.emplace_back(entry);
  }
  return paths;
}

Paths toolkit_folders() {
  Paths roots;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
    if (fs::path root = path_from_environment(variable); !root.empty()) roots.push_back(std::move(root));
  }
  roots.emplace_back("/usr/local/cuda");

  Paths folders;
  for (const fs::path& root : roots) folders.insert(folders.end(), {root / "lib64", root / "lib"});
  return folders;
}

Paths python_prefixes() {
  Paths prefixes = absolute_paths_in("VIRTUAL_ENV");
  for (const fs::path& programs : absolute_paths_in("PATH")) prefixes.push_back(programs / "..");
  for (const fs::path& home : absolute_paths_in("HOME")) prefixes.push_back(home / ".local");
  return prefixes;
}

Paths python_package_folders() {
  Paths folders = absolute_paths_in("PYTHONPATH");
  // Where this code is itself in a Python package, pip has put NVIDIA's beside it.
  const fs::path packages =
      file_containing(reinterpret_cast<const void*>(&nvrtc_candidates)).parent_path().parent_path();
  if (packages.filename().string().ends_with("-packages")) folders.insert(folders.begin(), packages);

  for (const fs::path& prefix : python_prefixes()) {
    std::error_code error;
    for (fs::directory_iterator entry(prefix / "lib", error), end; !error && entry != end;
         entry.increment(error)) {
      if (!entry->path().filename().string().starts_with("python3")) continue;
      folders.insert(folders.end(), {entry->path() / "site-packages", entry->path() / "dist-packages"});
    }
  }
  return folders;
}

}  // namespace

std::vector<fs::path> nvrtc_candidates(int major) {
  Paths folders = toolkit_folders();
  const std::string wheel = major == 12 ? "cuda_nvrtc" : fmt::format("cu{}", major);
  for (const fs::path& packages : python_package_folders()) {
    folders.push_back(packages / "nvidia" / wheel / "lib");
  }

  const std::string name = fmt::format("libnvrtc.so.{}", major);
  Paths candidates = {name};
  for (const fs::path& folder : folders) {
    std::error_code error;
    if (fs::exists(folder / name, error)) candidates.push_back(folder / name);
  }
  return candidates;
}

}  // namespace bandwright::internal
