#include "volumes.h"

#include <functional>
#include <numeric>
#include <vector>

#include "core/fail.h"
#include "text.h"

namespace bandwright::cli {

using namespace internal;

std::string describe_axes(const ImageInfo& info) {
  std::vector<std::string> parts;
  for (std::size_t axis = 0; axis < info.axes.size(); ++axis) {
    const char letter = info.axes[axis];
    parts.push_back(counted(info.stack[axis], letter == 'T'   ? "time point"
                                              : letter == 'C' ? "channel"
                                              : letter == 'Z' ? "slice"
                                                              : "plane"));
  }
  return fmt::format("{}", fmt::join(parts, " of "));
}

Volumes volumes_of(const std::string& name, const ImageInfo& info) {
  constexpr auto kInvalid = ErrorCode::invalid_argument;
  if (info.planes() == 1) fail(kInvalid, "{}: has one plane, and --3d needs a stack; leave out --3d", name);
  const std::size_t axis = info.axes.rfind(info.axes.find('Z') == std::string::npos ? 'Q' : 'Z');
  if (axis == std::string::npos || info.stack[axis] == 1) {
    fail(
        kInvalid,
        "{}: has {}, and so no depth for --3d, which never mixes channels or time points; leave out --3d, or "
        "save the planes as z slices",
        name, describe_axes(info));
  }
  return {.depth = info.stack[axis],
          .interleaved = std::accumulate(info.stack.begin() + static_cast<Index>(axis) + 1, info.stack.end(),
                                         Index{1}, std::multiplies())};
}

}  // namespace bandwright::cli
