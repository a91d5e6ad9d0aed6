// Which of a TIFF's directories are the planes of its picture, and what its description makes of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "files/image/tiff_notes.h"
#include "files/image/tiff_page.h"

namespace bandwright::internal {

struct TiffStack {
  TiffPage page;   ///< The first plane's. The others are alike.
  ImageInfo info;  ///< Of the whole picture, before it is turned upright.
  TiffValues values = TiffValues::as_shown;
  /// The offset of each plane's. Past 4 GiB ImageJ writes only the first, and the other planes follow its
  /// pixels.
  std::vector<std::uint64_t> directories;
  std::vector<std::string> warnings;  ///< Without the file's name.

  [[nodiscard]] bool lacks_directories() const { return std::ssize(directories) < info.planes(); }
};

/// Reads every directory, and no pixels. Throws unless they make one stack that lies within the file.
TiffStack survey_tiff(TiffInput& tiff);

/// Adds what ImageJ's tags in the current directory say, which must be the first plane's.
void add_imagej_meaning(const TiffInput& tiff, TiffStack& stack, TiffNotes& notes);

/// For an ImageJ file, at its first directory.
TiffValues imagej_values(const TiffInput& tiff, std::string_view description);

}  // namespace bandwright::internal
