#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/integers.h"
#include "files/descriptor.h"
#include "files/provisional_path.h"

namespace bandwright::internal {

/// Where a file's bytes wait until it is complete.
enum class Staging : std::uint8_t {
  unnamed,      ///< Leaves nothing even after SIGKILL. Falls back to a hidden name where it is unavailable.
  hidden_name,  ///< Beside the output.
};

/// A file that appears whole at `commit()`, or not at all. Standard output ("-"), FIFOs and devices are
/// written directly. Every failure throws, naming the file.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path, Staging staging = Staging::unnamed);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() = default;

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// False where the bytes go straight to their reader.
  [[nodiscard]] bool can_seek() const { return !destination_.empty(); }

  /// Blocks while the reader of a pipe is behind.
  void write(std::span<const std::byte> bytes);
  void write(std::string_view bytes) { write(std::as_bytes(std::span(bytes))); }
  void seek(Index offset);
  void commit();

 private:
  void open_staged(Staging staging);
  void keep_permissions() const;
  [[noreturn]] void fail_to_write(int error) const;

  std::string name_;
  Descriptor file_;
  std::filesystem::path destination_;  ///< With symbolic links followed. Empty when writing directly.
  std::optional<ProvisionalPath> hidden_;
};

/// Where an output goes. Unlike `canonical`, it also follows a link to a file that does not exist yet.
std::filesystem::path follow_links(std::filesystem::path path);

/// Whether writing to `path` reaches what descriptor 1 is open on: "-", /dev/stdout, or any other name for
/// it.
bool is_standard_output(const std::filesystem::path& path);

}  // namespace bandwright::internal
