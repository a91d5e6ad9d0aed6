#include "files/image/orientation.h"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

namespace bandwright::internal {
namespace {

/// `Size` is an Index, or a constant that lets the compiler turn each copy into a move.
template <class Size>
void gather(StridedPlane from, Index height, Index width, Size pixel_bytes, std::byte* to) {
  // A tile's source lines stay in cache when the plane is transposed.
  constexpr Index kTile = 32;
  for (Index top = 0; top < height; top += kTile) {
    for (Index left = 0; left < width; left += kTile) {
      const Index bottom = std::min(top + kTile, height), right = std::min(left + kTile, width);
      for (Index y = top; y < bottom; ++y) {
        for (Index x = left; x < right; ++x) {
          std::memcpy(to + (y * width + x) * pixel_bytes,
                      from.origin + (y * from.down + x * from.across) * pixel_bytes, pixel_bytes);
        }
      }
    }
  }
}

template <Index Bytes>
constexpr std::integral_constant<Index, Bytes> kConstant;

}  // namespace

void gather_plane(StridedPlane from, const ImageInfo& info, std::byte* to) {
  const auto with_size = [&](auto pixel_bytes) { gather(from, info.height, info.width, pixel_bytes, to); };
  switch (const Index pixel_bytes = info.channels * bytes_of(info.type)) {
    case 1: with_size(kConstant<1>); break;
    case 2: with_size(kConstant<2>); break;
    case 3: with_size(kConstant<3>); break;
    case 4: with_size(kConstant<4>); break;
    case 8: with_size(kConstant<8>); break;
    default: with_size(pixel_bytes);
  }
}

Image turned_upright(Image stored, int orientation, const std::string& subject) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool last_column_first = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool last_row_first = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

  ImageInfo info = stored.info();
  const Index first =
      (last_row_first ? (info.height - 1) * info.width : 0) + (last_column_first ? info.width - 1 : 0);
  Index down = last_row_first ? -info.width : info.width;
  Index across = last_column_first ? -1 : 1;
  if (transposed) {
    std::swap(down, across);
    std::swap(info.height, info.width);
    if (info.resolution) std::swap(info.resolution->x, info.resolution->y);
  }
  Image upright(info, subject);
  const Index pixel_bytes = info.channels * bytes_of(info.type);
  for (Index plane = 0; plane < info.planes(); ++plane) {
    const Index start = plane * info.height * info.width;
    gather_plane({&stored.bytes()[(start + first) * pixel_bytes], down, across}, info,
                 &upright.bytes()[start * pixel_bytes]);
  }
  return upright;
}

}  // namespace bandwright::internal
