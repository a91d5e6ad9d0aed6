#include "files/image/image_reader.h"

#include <functional>
#include <numeric>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {

void ImageReader::read(Index first_plane, Index planes, std::span<std::byte> to) {
  const Index size = info_.plane_bytes();
  if (first_plane < 0 || planes < 0 || planes > info_.planes() - first_plane ||
      std::ssize(to) != planes * size) {
    fail(ErrorCode::invalid_argument, "{}: has no {} planes from plane {} on that fill {} bytes", name_,
         planes, first_plane, to.size());
  }
  for (Index i = 0; i < planes; ++i) read_plane(first_plane + i, to.subspan(i * size, size));
}

void ImageReader::set_info(ImageInfo info) {
  constexpr double kMostBytes = 0x1p60;
  const double planes = std::accumulate(info.stack.begin(), info.stack.end(), 1.0, std::multiplies());
  const double pixels = planes * static_cast<double>(info.height) * static_cast<double>(info.width);
  if (pixels * info.channels * bytes_of(info.type) > kMostBytes) {
    fail(ErrorCode::out_of_memory, "{}: claims planes of {}, for which no machine has the memory", name_,
         describe_plane(info));
  }
  info.axes.resize(info.stack.size(), 'Q');
  if (info.resolution && !info.spacing.x && !info.spacing.y) {
    const Spacing plain = spacing_of(*info.resolution);
    info.spacing.x = plain.x;
    info.spacing.y = plain.y;
  }
  info_ = std::move(info);
}

void ImageReader::warn(std::string_view text) { warnings_.push_back(fmt::format("{}: {}", name_, text)); }

}  // namespace bandwright::internal
