#pragma once

#include <tiffio.h>

#include <cstdarg>
#include <memory>
#include <string>

#include "files/callback_guard.h"
#include "files/input_file.h"

namespace bandwright::internal {

/// A file that libtiff has open, at one of its directories. libtiff prints nothing.
class TiffInput {
 public:
  /// For a file whose size is known.
  explicit TiffInput(const InputFile& file);
  TiffInput(const TiffInput&) = delete;
  TiffInput& operator=(const TiffInput&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  [[nodiscard]] const InputFile& file() const { return file_; }

  /// `Value` is the type that libtiff gives that tag.
  template <class Value>
  [[nodiscard]] Value field(std::uint32_t tag, Value fallback) const {
    TIFFGetField(get(), tag, &fallback);
    return fallback;
  }

  /// A tag's values in the file's byte order, or nothing. libtiff rounds fractions, drops a colour table that
  /// is not a palette, and gives private tags another type from version to version.
  [[nodiscard]] std::string stored_values(std::uint32_t tag) const;
  /// For bytes in the file's order.
  [[nodiscard]] std::uint64_t number_in(std::string_view bytes) const;

  /// The offset of the current one.
  [[nodiscard]] std::uint64_t directory() const { return TIFFCurrentDirOffset(get()); }
  /// False at the last.
  bool next_directory();
  void go_to(std::uint64_t directory);

  /// Throws unless `call` returns true with no complaint from the codec, which may make up what it lacks.
  template <class Call>
  void decode(const Call& call) {
    complaint_.clear();
    is_decoding_ = true;
    const bool done = call();
    is_decoding_ = false;
    require(done && complaint_.empty());
  }

 private:
  static tmsize_t on_read(thandle_t self, void* bytes, tmsize_t count);
  static toff_t on_seek(thandle_t self, toff_t offset, int whence);
  static int on_error(TIFF*, void* self, const char*, const char* format, va_list values);
  static int on_warning(TIFF* tiff, void* self, const char* module, const char* format, va_list values);

  void require(bool success);

  const InputFile& file_;
  toff_t position_ = 0;
  bool passed_end_ = false;
  bool is_decoding_ = false;
  std::string complaint_;  ///< The last error, or while decoding the first.
  CallbackGuard callbacks_;
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

}  // namespace bandwright::internal
