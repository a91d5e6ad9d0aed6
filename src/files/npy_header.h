// The start of a .npy file: a mark, a version, a length, and a Python dictionary that describes the array.
#pragma once

#include <string>
#include <vector>

#include "core/integers.h"
#include "files/input_file.h"
#include "files/number_type.h"

namespace bandwright::internal {

struct NpyHeader {
  NumberType type;
  std::vector<Index> shape;    ///< Empty for a single number.
  bool fortran_order = false;  ///< The first axis varies fastest.

  [[nodiscard]] Index elements() const;
  [[nodiscard]] Index bytes() const { return elements() * type.bytes; }
  /// In elements.
  [[nodiscard]] std::vector<Index> strides() const;
  bool operator==(const NpyHeader&) const = default;
};

/// As Python writes a tuple: "()", "(3,)", "(3, 4)".
std::string shape_text(const std::vector<Index>& shape);

/// Whether the next bytes, which stay unread, begin a .npy file or an archive that may be a .npz.
bool is_from_numpy(InputFile& file);

/// Leaves `file` at the first element. Throws unless the elements are numbers whose bytes an Index can count.
NpyHeader read_npy_header(InputFile& file);

/// Version 1, padded to a multiple of 64 bytes.
std::string npy_header_bytes(const NpyHeader& header);

}  // namespace bandwright::internal
