// Warnings on pixels that a filter cannot take as they are, which show only as the planes are read.
#pragma once

#include <optional>
#include <string>

#include "chunk_stream.h"

namespace bandwright::cli {

class PixelWarnings {
 public:
  /// `missing` is what was asked for.
  PixelWarnings(ImageTask& task, const ImageOperation& operation, std::optional<Missing> missing,
                const internal::ImageInfo& output);

  /// Before the chunk is filtered. Adds each warning to the task at most once.
  void inspect(const Chunk& chunk);

 private:
  ImageTask& task_;
  // Each is empty if it does not apply, or has been given.
  std::string on_missing_;
  std::string on_negative_;
};

}  // namespace bandwright::cli
