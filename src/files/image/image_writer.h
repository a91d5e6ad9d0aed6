#pragma once

#include <cstddef>
#include <span>

#include "files/image/image.h"
#include "files/output_file.h"

namespace bandwright::internal {

/// Takes a picture's planes in order, and keeps none of them.
class ImageWriter {
 public:
  ImageWriter(const ImageWriter&) = delete;
  ImageWriter& operator=(const ImageWriter&) = delete;
  virtual ~ImageWriter() = default;

  void write(std::span<const std::byte> whole_planes);
  /// After the last plane. Commits the file.
  void commit();

 protected:
  ImageWriter(OutputFile& file, ImageInfo info) : file_(file), info_(std::move(info)) {}

  [[nodiscard]] OutputFile& file() const { return file_; }
  [[nodiscard]] const ImageInfo& info() const { return info_; }

 private:
  /// What comes before the first plane. It waits for that plane, so that an early failure leaves a pipe
  /// empty.
  virtual void begin() {}
  virtual void write_planes(std::span<const std::byte> samples) = 0;
  /// What follows the last plane.
  virtual void end() {}

  OutputFile& file_;
  ImageInfo info_;
  Index written_ = 0;
};

}  // namespace bandwright::internal
