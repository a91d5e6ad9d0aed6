#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "files/image/fits_header.h"
#include "files/input_file.h"

namespace bandwright::internal {

/// One header and its data.
struct FitsUnit {
  FitsCards cards;
  std::vector<Index> lengths;  ///< Of an image's axes, innermost first. Empty for a table.
  int bitpix = 8;
  bool is_compressed = false;
  Index data_start = 0;
  Index data_end = 0;  ///< Padding included.
};

/// A file that CFITSIO has open, at one of its units. The library is loaded at the first use, since with
/// those that it needs for URLs it would slow the start of every command.
class FitsInput {
 public:
  /// For a file whose size is known.
  explicit FitsInput(const InputFile& file);
  FitsInput(const FitsInput&) = delete;
  FitsInput& operator=(const FitsInput&) = delete;
  ~FitsInput();

  /// Counts from 1. False past the last.
  bool go_to(int unit);
  [[nodiscard]] FitsUnit unit() const;
  /// Fills `to` with a plane's scaled samples, of the type that `info` stores. Blanks become NaN.
  void decompress(const ImageInfo& info, Index plane, std::span<std::byte> to) const;

 private:
  void require(int status) const;

  struct Handle;
  const InputFile& file_;
  std::unique_ptr<Handle> handle_;
};

}  // namespace bandwright::internal
