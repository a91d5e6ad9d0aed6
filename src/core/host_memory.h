// Linux grants more memory than it has, and kills the process that uses it. So sizes are refused beforehand.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/integers.h"

namespace bandwright::internal {

/// In bytes: the machine's, or less in a container or under `ulimit -v`. Plans may depend on it.
Index machine_memory();

/// Throws "`subject` needs ..., but `owner` has ..." unless `bytes` fit. They are a double because a header's
/// product may overflow.
void require_memory(std::string_view subject, double bytes, std::string_view owner, Index capacity);

/// The same for the host, where other programs' memory counts too. `bytes` may include what we already hold.
void require_host_memory(std::string_view subject, double bytes);

/// For a convolution, which holds several copies and spectra of its filters while it is planned.
void require_room_for_taps(std::string_view subject, Index taps);

/// What the files under /proc and /sys tell.
class MemoryFiles {
 public:
  explicit MemoryFiles(std::filesystem::path root = "/") : root_(std::move(root)) {}

  /// The least limit of this process's control group and those above it, in either version.
  [[nodiscard]] Index group_limit() const;
  /// What this process holds, and what it could get without anything being killed.
  [[nodiscard]] Index obtainable() const;

 private:
  std::filesystem::path root_;
};

}  // namespace bandwright::internal
