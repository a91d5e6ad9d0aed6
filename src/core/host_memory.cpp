#include "core/host_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

namespace fs = std::filesystem;

constexpr Index kUnlimited = std::numeric_limits<Index>::max();

/// The last number on the first line that begins with `key`.
std::optional<Index> number_in(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    line.erase(line.find_last_of("0123456789") + 1);
    line.erase(0, line.find_last_not_of("0123456789") + 1);
    Index number = 0;
    if (std::from_chars(line.data(), line.data() + line.size(), number).ec == std::errc{}) return number;
    break;
  }
  return std::nullopt;
}

Index least_along(fs::path folder, const fs::path& group, const char* name) {
  Index least = number_in(folder / name).value_or(kUnlimited);
  for (const fs::path& part : group.relative_path())
    least = std::min(least, number_in((folder /= part) / name).value_or(kUnlimited));
  return least;
}

std::string amount_of(double bytes) {
  constexpr double kGibibyte = 1 << 30;
  return bytes < kGibibyte ? fmt::format("{:.1f} MiB", bytes / (1 << 20))
                           : fmt::format("{:.1f} GiB", bytes / kGibibyte);
}

}  // namespace

Index MemoryFiles::group_limit() const {
  const fs::path groups = root_ / "sys/fs/cgroup";
  constexpr std::string_view kUnified = "0::";
  constexpr std::string_view kSeparate = ":memory:";
  Index least = kUnlimited;
  std::ifstream file(root_ / "proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(kUnified)) {
      least = std::min(least, least_along(groups, line.substr(kUnified.size()), "memory.max"));
    } else if (const std::size_t at = line.find(kSeparate); at != std::string::npos) {
      least = std::min(
          least, least_along(groups / "memory", line.substr(at + kSeparate.size()), "memory.limit_in_bytes"));
    }
  }
  return least;
}

Index MemoryFiles::obtainable() const {
  const std::optional<Index> available = number_in(root_ / "proc/meminfo", "MemAvailable:");
  if (!available) return kUnlimited;
  const Index kibibytes = *available + number_in(root_ / "proc/meminfo", "SwapFree:").value_or(0) +
                          number_in(root_ / "proc/self/status", "RssAnon:").value_or(0) +
                          number_in(root_ / "proc/self/status", "VmSwap:").value_or(0);
  // ZFS gives its cache back too, but Linux counts that as in use.
  return 1024 * kibibytes + number_in(root_ / "proc/spl/kstat/zfs/arcstats", "size ").value_or(0);
}

Index machine_memory() {
  static const Index fixed =
      std::min(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), MemoryFiles().group_limit());
  rlimit addresses{.rlim_cur = RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  return static_cast<Index>(std::min<rlim_t>(fixed, addresses.rlim_cur));
}

void require_memory(std::string_view subject, double bytes, std::string_view owner, Index capacity) {
  if (bytes <= static_cast<double>(capacity)) return;
  fail(ErrorCode::out_of_memory, "{} needs {} of memory, but {} has {}", subject, amount_of(bytes), owner,
       amount_of(static_cast<double>(capacity)));
}

void require_host_memory(std::string_view subject, double bytes) {
  constexpr double kWorthAskingBytes = 128 << 20;
  require_memory(subject, bytes, "this process", machine_memory());
  if (bytes < kWorthAskingBytes) return;
  const auto free = static_cast<double>(MemoryFiles().obtainable());
  if (bytes > free) {
    fail(ErrorCode::out_of_memory, "{} needs {} of memory, but other programs leave only {}", subject,
         amount_of(bytes), amount_of(free));
  }
}

void require_room_for_taps(std::string_view subject, Index taps) {
  constexpr double kPeakBytesATap = 64;
  require_host_memory(fmt::format("{}, with {} taps,", subject, taps),
                      kPeakBytesATap * static_cast<double>(taps));
}

}  // namespace bandwright::internal
