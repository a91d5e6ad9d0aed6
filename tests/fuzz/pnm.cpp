// PNM and PFM.
#include "fuzzing.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes) {
  if (bytes.starts_with('P')) read_both_ways(bytes, read_picture);
}

}  // namespace bandwright::internal
