// OME-TIFF's description.
#include <algorithm>

#include "bandwright/error.h"
#include "files/image/ome_description.h"
#include "fuzzing.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes) {
  constexpr Index kDirectories = 6;
  if (!is_ome_description(bytes)) return;
  ImageInfo info{.height = 4, .width = 5};
  const OmeStack stack = parse_ome(bytes, "stack", info, kDirectories);
  set_axes(info, stack.axes);
  set_spacing(info, stack.spacing);
  expect(info.planes() == std::ssize(stack.pages), "each plane has a page");
  expect(std::ranges::all_of(stack.pages, [](Index page) { return page >= 0 && page < kDirectories; }),
         "the pages are in the file");
  const std::string written = updated_ome(bytes, info, false);
  try {
    expect(parse_ome(written, "stack", info, info.planes()).axes.lengths == stack.axes.lengths,
           "the axes stay");
  } catch (const Error& error) {
    expect(false, error.what());
  }
}

}  // namespace bandwright::internal
