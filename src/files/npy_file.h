// NumPy's .npy files and pipes. The path "-" is standard input or output.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "files/input_file.h"
#include "files/npy_header.h"
#include "files/output_file.h"

namespace bandwright::internal {

/// Gives the elements in the order in which they are stored, and holds only a small buffer whatever the
/// header claims. Like numpy.load, it ignores what follows the array.
class NpyReader {
 public:
  /// Throws at once if a file is shorter than its header says. A pipe does so when it ends.
  explicit NpyReader(InputFile file);

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] const NpyHeader& header() const { return header_; }

  /// Fills `values` with the next elements, as `convert_numbers` does. That many must remain.
  template <class Real>
  void read(std::span<Real> values, int parts);
  /// The same, as they are stored.
  void read_bytes(std::span<std::byte> bytes);
  void skip(Index elements);
  /// Makes that element the next. Only where the file's size is known.
  void seek(Index element);

 private:
  /// The next elements: at least one, and at most `most`.
  std::span<const std::byte> take(Index most);
  void fetch(std::span<std::byte> bytes);
  [[noreturn]] void fail_short(Index bytes) const;

  InputFile file_;
  NpyHeader header_;
  Index fetched_ = 0;  ///< Bytes of the array that have left the file.
  std::vector<std::byte> buffer_;
  std::span<const std::byte> unread_;  ///< The end of the buffer.
};

/// Throws unless a .npy file belongs at `path`. Touches no file.
void require_npy_name(const std::filesystem::path& path);

/// Writes the whole array, and commits `file`.
void write_npy(OutputFile& file, const NpyHeader& header, std::span<const std::byte> elements);

}  // namespace bandwright::internal
