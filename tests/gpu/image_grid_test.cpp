#include "device/gpu/image_grid.h"

#include <gtest/gtest.h>

#include "bandwright/error.h"

namespace bandwright::internal {
namespace {

TEST(ImageGrid, RefusesAPlaneWhosePatchesOverflow32Bits) {
  constexpr int kLanes = 256;
  constexpr Index kSide = Index{1} << 17;
  ImageLaunch launch;
  launch.geometry.planes = 1;
  launch.geometry.output.height = launch.geometry.output.width = kSide;
  EXPECT_EQ(grid_for(PointPass{}, kLanes, 1, launch).groups, (Index{1} << 32) / kLanes);
  ++launch.geometry.output.width;
  EXPECT_THROW(grid_for(PointPass{}, kLanes, 1, launch), Error);
}

}  // namespace
}  // namespace bandwright::internal
