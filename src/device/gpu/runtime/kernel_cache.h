// Compiled kernels, kept on disk between runs. Whatever goes wrong here costs only a compilation.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "bandwright/error.h"

namespace bandwright::internal {

/// $BANDWRIGHT_CACHE_DIR, else $XDG_CACHE_HOME/bandwright, else ~/.cache/bandwright, else empty.
std::filesystem::path kernel_cache_directory();

/// Any number of threads and processes may share a directory. A key is all that determines its binary:
/// source text, options, device, and the versions of driver and compiler.
class KernelCache {
 public:
  /// The directory is made by the first `store`. An empty path keeps nothing.
  explicit KernelCache(std::filesystem::path directory) : directory_(std::move(directory)) {}

  [[nodiscard]] bool is_enabled() const { return !directory_.empty(); }

  /// Nothing if the entry is absent, is damaged, or could have been written by another user.
  [[nodiscard]] std::optional<std::string> fetch(std::string_view key) const;

  /// `load(binary)`; nothing if there is no binary to fetch, or if `load` refuses it with an Error.
  template <class Load>
  [[nodiscard]] std::optional<std::invoke_result_t<Load, std::string>> fetch(std::string_view key,
                                                                             Load load) const {
    const std::optional<std::string> binary = fetch(key);
    if (!binary) return std::nullopt;
    try {
      return load(*binary);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  /// Meanwhile, others may find no entry.
  void store(std::string_view key, std::string_view binary) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(std::string_view key) const;

  std::filesystem::path directory_;
};

}  // namespace bandwright::internal
