// Wording that the back ends share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bandwright::internal {

/// As "512 bytes", "48 KiB" or "79.2 GiB".
std::string describe_bytes(std::size_t bytes);

/// The line of a compiler's log that tells most: its first error, else its first line.
std::string first_diagnostic(std::string_view log);

/// Throws `device_unavailable` unless `backend`, which has `count` devices, has one at `index`.
void require_device_index(std::string_view backend, int index, std::size_t count);

/// Throws `unsupported` if a kernel needs more local memory than a work-group may have.
void require_local_memory(std::string_view device, std::string_view kernel, std::size_t needed,
                          std::size_t available);

}  // namespace bandwright::internal
