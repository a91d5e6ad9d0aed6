#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bandwright::cli {

/// More files at once than this could use up the usual 1024 descriptors.
constexpr int kMostFilesAtOnce = 64;

/// Calls `work` with each index below `count`, rising, on that many threads. One that throws stops no other.
/// Returns, for each index, the message of what it threw.
std::vector<std::optional<std::string>> try_in_parallel(std::size_t count, int threads,
                                                        const std::function<void(std::size_t)>& work);

}  // namespace bandwright::cli
