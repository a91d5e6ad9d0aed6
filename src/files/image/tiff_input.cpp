#include "files/image/tiff_input.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <new>

#include "files/byte_order.h"
#include "files/input_faults.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

TiffInput& owner_of(void* self) { return *static_cast<TiffInput*>(self); }

/// Remarks on a dated or unusual encoding, which is decoded rightly all the same.
bool is_harmless(std::string_view module, std::string_view warning) {
  return module.starts_with("OJPEG") || contains(warning, "Old-style LZW") ||
         contains(warning, "progressive") || contains(warning, "JPEG strip size exceeds");
}

}  // namespace

TiffInput::TiffInput(const InputFile& file) : file_(file) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
  // With "m" nothing is mapped, as a file that shrank would raise SIGBUS. With "c" strips stay as they are.
  tiff_.reset(TIFFClientOpenExt(
      "TIFF", "rmc", this, on_read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; }, on_seek,
      [](thandle_t) { return 0; }, [](thandle_t self) -> toff_t { return *owner_of(self).file_.size(); },
      nullptr, nullptr, options.get()));
  require(tiff_ != nullptr);
}

bool TiffInput::next_directory() {
  if (TIFFLastDirectory(get()) != 0) return false;
  complaint_.clear();
  require(TIFFReadDirectory(get()) != 0);
  return true;
}

void TiffInput::go_to(std::uint64_t directory) {
  complaint_.clear();
  require(TIFFSetSubDirectory(get(), directory) != 0);
}

std::uint64_t TiffInput::number_in(std::string_view bytes) const {
  return TIFFIsBigEndian(get()) != 0 ? from_big_endian(bytes) : from_little_endian(bytes);
}

std::string TiffInput::stored_values(std::uint32_t tag) const {
  // A directory is a count and its entries: a tag, a type, a count, and the values or their offset.
  const Index word = TIFFIsBigTIFF(get()) != 0 ? 8 : 4, count_bytes = word == 8 ? 8 : 2,
              entry_bytes = 4 + 2 * word;
  const auto start = static_cast<Index>(directory());
  const auto size = static_cast<std::uint64_t>(*file_.size());
  const auto entries = static_cast<std::uint16_t>(number_in(file_.read_at(start, count_bytes)));
  const std::string table = file_.read_at(start + count_bytes, entries * entry_bytes);
  for (std::string_view entry = table; std::ssize(entry) >= entry_bytes; entry.remove_prefix(entry_bytes)) {
    if (number_in(entry.substr(0, 2)) != tag) continue;
    const std::uint64_t type = number_in(entry.substr(2, 2)), count = number_in(entry.substr(4, word));
    if (type > TIFF_IFD8 || count > size) return {};
    const std::uint64_t bytes = count * TIFFDataWidth(static_cast<TIFFDataType>(type));
    if (static_cast<Index>(bytes) <= word) return std::string(entry.substr(4 + word, bytes));
    const std::uint64_t offset = number_in(entry.substr(4 + word, word));
    if (offset > size || bytes > size - offset) return {};
    return file_.read_at(static_cast<Index>(offset), static_cast<Index>(bytes));
  }
  return {};
}

tmsize_t TiffInput::on_read(thandle_t self, void* bytes, tmsize_t count) {
  TiffInput& input = owner_of(self);
  return input.callbacks_.run(tmsize_t{-1}, [&] {
    const bool is_inside = input.position_ < static_cast<toff_t>(*input.file_.size());
    const std::span wanted(static_cast<std::byte*>(bytes), count);
    const Index done = is_inside ? input.file_.read_at(static_cast<Index>(input.position_), wanted) : 0;
    input.position_ += done;
    input.passed_end_ |= done < count;
    return done;
  });
}

toff_t TiffInput::on_seek(thandle_t self, toff_t offset, int whence) {
  TiffInput& input = owner_of(self);
  if (whence != SEEK_CUR) input.position_ = whence == SEEK_END ? *input.file_.size() : 0;
  return input.position_ += offset;
}

int TiffInput::on_error(TIFF*, void* self, const char*, const char* format, va_list values) {
  TiffInput& input = owner_of(self);
  if (input.is_decoding_ && !input.complaint_.empty()) return 1;
  std::array<char, 256> message{};
  std::vsnprintf(message.data(), message.size(), format, values);
  return input.callbacks_.run(1, [&] {
    input.complaint_ = message.data();
    return 1;
  });
}

int TiffInput::on_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values) {
  if (!owner_of(self).is_decoding_ || is_harmless(module == nullptr ? "" : module, format)) return 1;
  return on_error(tiff, self, module, format, values);
}

void TiffInput::require(bool success) {
  callbacks_.rethrow();
  // libtiff passes over a tag, or the link to the next page, that it cannot read.
  if (passed_end_) fail_truncated(file_, "it refers to data past its end");
  if (success) return;
  fail_damaged(file_, complaint_.empty() ? "libtiff cannot read one of its pages"
                                         : fmt::format("libtiff says \"{}\"", printable(complaint_)));
}

}  // namespace bandwright::internal
