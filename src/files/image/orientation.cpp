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

ImageInfo upright_info(ImageInfo stored, int orientation) {
  if (orientation < 5 || orientation > 8) return stored;
  std::swap(stored.height, stored.width);
  std::swap(stored.spacing.x, stored.spacing.y);
  if (stored.resolution) std::swap(stored.resolution->x, stored.resolution->y);
  return stored;
}

void read_upright(const ImageInfo& stored, int orientation, const std::string& subject,
                  std::span<std::byte> to, const std::function<void(std::span<std::byte>)>& read_stored) {
  if (orientation < 2 || orientation > 8) {
    read_stored(to);
    return;
  }
  const bool last_column_first = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool last_row_first = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const Index first =
      (last_row_first ? (stored.height - 1) * stored.width : 0) + (last_column_first ? stored.width - 1 : 0);
  Index down = last_row_first ? -stored.width : stored.width;
  Index across = last_column_first ? -1 : 1;
  if (orientation >= 5) std::swap(down, across);

  Image plane(stored, subject);
  read_stored(plane.bytes());
  gather_plane({&plane.bytes()[first * stored.channels * bytes_of(stored.type)], down, across},
               upright_info(stored, orientation), to.data());
}

}  // namespace bandwright::internal
