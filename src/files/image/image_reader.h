#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "files/image/image.h"

namespace bandwright::internal {

/// A picture whose header has been read, and whose planes come when they are asked for.
class ImageReader {
 public:
  ImageReader(const ImageReader&) = delete;
  ImageReader& operator=(const ImageReader&) = delete;
  virtual ~ImageReader() = default;

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const ImageInfo& info() const { return info_; }
  /// Each a line that names the file. All are known on opening.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// In any order and any number of times, from one thread at a time. `to` has the size of those planes and
  /// is aligned for their type. Damage to the pixels may show only here.
  void read(Index first_plane, Index planes, std::span<std::byte> to);

 protected:
  explicit ImageReader(std::string name) : name_(std::move(name)) {}

  /// Every reader calls it on opening. Throws if the picture's bytes are too many to count.
  void set_info(ImageInfo info);
  /// `text` follows the file's name.
  void warn(std::string_view text);

 private:
  virtual void read_plane(Index plane, std::span<std::byte> to) = 0;

  std::string name_;
  ImageInfo info_;
  std::vector<std::string> warnings_;
};

}  // namespace bandwright::internal
