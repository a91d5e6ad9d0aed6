#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/integers.h"
#include "files/descriptor.h"

namespace bandwright::internal {

/// The bytes of a file or a pipe. The path "-" is standard input. Every failure throws, naming the file, and
/// so does a file that ends sooner than it did on opening.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// As it was on opening. Absent for a pipe or a device.
  [[nodiscard]] std::optional<Index> size() const { return size_; }
  /// The count of bytes in the file before position 0.
  [[nodiscard]] Index start() const { return start_; }
  /// The count of bytes read or skipped.
  [[nodiscard]] Index position() const { return position_; }

  /// Returns how many bytes it read: fewer than asked only at the end.
  Index read(std::span<std::byte> bytes);
  std::string read(Index count);
  /// The next bytes, which stay unread. The view lasts until the next call.
  std::string_view peek(Index count);
  /// Stops at the end.
  void skip(Index count);
  /// From here on, acts as if the file began at `position()`.
  void forget_start();
  /// Reads the rest of a pipe into memory, and from here on acts as a file of those bytes. A file is left
  /// as it is.
  void spool();

  /// Only where `size()` is known. The position stays.
  [[nodiscard]] Index read_at(Index offset, std::span<std::byte> bytes) const;
  [[nodiscard]] std::string read_at(Index offset, Index count) const;
  /// Only where `size()` is known.
  void seek(Index position);
  /// A name under which a library can open the same bytes again.
  [[nodiscard]] std::string path_of_descriptor() const { return file_.path(); }

  /// Makes every wait for a pipe throw, now and later. Any thread may call it at any time.
  void interrupt() const noexcept;

 private:
  /// Reads what follows `peeked_`.
  Index fetch(std::span<std::byte> bytes);
  void wait_for_bytes() const;
  void require_whole() const;
  [[noreturn]] void fail_to_read(int error) const;

  std::string name_;
  Descriptor file_;
  Descriptor interruption_;  ///< Becomes readable at `interrupt()`.
  std::optional<Index> size_;
  Index start_ = 0;
  Index position_ = 0;
  std::string peeked_;
};

}  // namespace bandwright::internal
