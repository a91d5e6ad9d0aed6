#pragma once

#include <filesystem>
#include <vector>

namespace bandwright::internal {

/// What to try loading for NVRTC of version `major`, best first: its bare name, for the loader to find,
/// then each copy that exists in a toolkit or among Python's packages.
std::vector<std::filesystem::path> nvrtc_candidates(int major);

}  // namespace bandwright::internal
