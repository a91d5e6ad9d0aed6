#include "files/npy_file.h"

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "files/file_name.h"
#include "files/input_faults.h"

namespace bandwright::internal {
namespace {

/// Stays in cache between the read and the conversion.
constexpr Index kBufferBytes = 1 << 17;

}  // namespace

NpyReader::NpyReader(InputFile file) : file_(std::move(file)), header_(read_npy_header(file_)) {
  if (const auto size = file_.size(); size && *size - file_.position() < header_.bytes()) {
    fail_short(*size - file_.position());
  }
}

template <class Real>
void NpyReader::read(std::span<Real> values, int parts) {
  const NumberType type = header_.type;
  if (type.is_floating() && !type.big_endian && type.part_bytes() == sizeof(Real) && type.parts() == parts) {
    read_bytes(std::as_writable_bytes(values));
    return;
  }
  while (!values.empty()) {
    const std::span<const std::byte> elements = take(std::ssize(values) / parts);
    convert_numbers(elements, type, parts, values.data());
    values = values.subspan(elements.size() / type.bytes * parts);
  }
}

template void NpyReader::read(std::span<float>, int);
template void NpyReader::read(std::span<double>, int);
template void NpyReader::read(std::span<long double>, int);

void NpyReader::read_bytes(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    if (unread_.empty() && std::ssize(bytes) >= kBufferBytes) {
      fetch(bytes);
      return;
    }
    const std::span<const std::byte> elements = take(std::ssize(bytes) / header_.type.bytes);
    std::ranges::copy(elements, bytes.begin());
    bytes = bytes.subspan(elements.size());
  }
}

void NpyReader::skip(Index elements) {
  while (elements > 0) elements -= std::ssize(take(elements)) / header_.type.bytes;
}

void NpyReader::seek(Index element) {
  const Index offset = element * header_.type.bytes;
  if (offset == fetched_ - std::ssize(unread_)) return;
  file_.seek(file_.position() - fetched_ + offset);
  fetched_ = offset;
  unread_ = {};
}

std::span<const std::byte> NpyReader::take(Index most) {
  if (unread_.empty()) {
    buffer_.resize(std::min(round_down(kBufferBytes, header_.type.bytes), header_.bytes() - fetched_));
    if (buffer_.empty()) fail(ErrorCode::invalid_argument, "{}: has no more elements to read", name());
    fetch(buffer_);
    unread_ = buffer_;
  }
  const Index bytes = std::min(most * header_.type.bytes, std::ssize(unread_));
  return std::exchange(unread_, unread_.subspan(bytes)).first(bytes);
}

void NpyReader::fetch(std::span<std::byte> bytes) {
  const Index count = file_.read(bytes);
  fetched_ += count;
  if (count < std::ssize(bytes)) fail_short(fetched_);
}

void NpyReader::fail_short(Index bytes) const {
  fail_truncated(file_, fmt::format("it holds {} of the {} bytes of its {} array of shape {}", bytes,
                                    header_.bytes(), name_of(header_.type), shape_text(header_.shape)));
}

void require_npy_name(const std::filesystem::path& path) {
  if (path == "-") {
    if (isatty(STDOUT_FILENO) == 0) return;
    fail(ErrorCode::input_output,
         "standard output: is a terminal; pipe the array to a program, or name a file");
  }
  if (extension_of(path) == ".npy" || is_untyped_stream(path)) return;
  fail(ErrorCode::unsupported, "{}: the extension names no type of array file that can be written; use .npy",
       output_name(path));
}

void write_npy(OutputFile& file, const NpyHeader& header, std::span<const std::byte> elements) {
  file.write(npy_header_bytes(header));
  file.write(elements);
  file.commit();
}

}  // namespace bandwright::internal
