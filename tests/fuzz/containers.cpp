// Our own share of reading TIFF, FITS and EXIF.
#include "files/image/exif.h"
#include "fuzzing.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes) {
  parse_exif(bytes);
  // CFITSIO's decompression is not ours to fuzz.
  const bool is_fits = bytes.starts_with("SIMPLE") && bytes.find("ZIMAGE") == std::string_view::npos;
  if (is_fits || bytes.starts_with("II") || bytes.starts_with("MM"))
    read_picture(InputFile(HeldFile(bytes).path()));
}

}  // namespace bandwright::internal
