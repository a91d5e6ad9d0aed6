#include "files/npy_header.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/fail.h"
#include "files/byte_order.h"
#include "files/input_faults.h"
#include "files/npy_dictionary.h"

namespace bandwright::internal {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMark = "\x93NUMPY";
constexpr Index kAlignment = 64;
/// An array of numbers needs under 2 KB.
constexpr Index kLongestDictionary = 1 << 20;
/// Leaves room to widen each element to a complex long double.
constexpr Index kMostElements = Index{1} << 56;

bool is_archive(InputFile& file) { return file.peek(4) == "PK\3\4" || file.peek(4) == "PK\5\6"; }

void require_mark(InputFile& file) {
  require_not_empty(file);
  if (is_archive(file)) {
    fail(ErrorCode::unsupported, "{}: is a .npz or other ZIP archive; unzip it, and name one .npy from it",
         file.name());
  }
  if (!kMark.starts_with(file.peek(kMark.size()))) {
    fail(ErrorCode::invalid_data, "{}: is not a .npy file; write the array with numpy.save", file.name());
  }
}

std::string read_part(InputFile& file, Index count) {
  std::string bytes = file.read(count);
  if (std::ssize(bytes) < count) fail_truncated(file, "it ends inside its header");
  return bytes;
}

void require_countable(const InputFile& file, const NpyHeader& header) {
  // The strides of an empty array must be countable too.
  Index room = kMostElements;
  for (const Index length : header.shape) room /= std::max<Index>(length, 1);
  if (room > 0) return;
  fail_damaged(file, fmt::format("its shape {} is more than any memory holds", shape_text(header.shape)));
}

}  // namespace

Index NpyHeader::elements() const {
  return std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies());
}

std::vector<Index> NpyHeader::strides() const {
  std::vector<Index> result(shape.size());
  if (fortran_order) {
    std::exclusive_scan(shape.begin(), shape.end(), result.begin(), Index{1}, std::multiplies());
  } else {
    std::exclusive_scan(shape.rbegin(), shape.rend(), result.rbegin(), Index{1}, std::multiplies());
  }
  return result;
}

std::string shape_text(const std::vector<Index>& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

bool is_from_numpy(InputFile& file) { return file.peek(kMark.size()) == kMark || is_archive(file); }

NpyHeader read_npy_header(InputFile& file) {
  require_mark(file);
  const std::string version = read_part(file, kMark.size() + 2).substr(kMark.size());
  const auto major = static_cast<unsigned char>(version[0]);
  const auto minor = static_cast<unsigned char>(version[1]);
  if (major < 1 || major > 3 || minor != 0) {
    fail(ErrorCode::unsupported, "{}: is a .npy file of version {}.{}; only 1.0, 2.0 and 3.0 can be read",
         file.name(), major, minor);
  }
  const auto length = static_cast<Index>(from_little_endian(read_part(file, major == 1 ? 2 : 4)));
  if (length > kLongestDictionary) fail_damaged(file, fmt::format("it claims a header of {} bytes", length));
  NpyHeader header = parse_npy_dictionary(file, read_part(file, length));
  require_countable(file, header);
  return header;
}

std::string npy_header_bytes(const NpyHeader& header) {
  const std::string start = std::string(kMark).append("\1\0"sv);
  const Index before = std::ssize(start) + 2;
  std::string dictionary = npy_dictionary_text(header);
  dictionary.resize(round_up(before + std::ssize(dictionary) + 1, kAlignment) - before, ' ');
  dictionary.back() = '\n';
  return start + little_endian(dictionary.size(), 2) + dictionary;
}

}  // namespace bandwright::internal
