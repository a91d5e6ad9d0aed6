// Sizes at which vectors, tiles and pairs of rows come out ragged. Only a CPU can afford a kernel for each.
#include "image/conformance.h"

namespace bandwright::internal::testing {
namespace {

constexpr Index kAwkwardSides[] = {1,  2,  3,  4,  7,  8,  15, 16, 17, 30, 31,
                                   32, 33, 34, 47, 48, 49, 63, 64, 65, 129};

class Sizes : public ImageConformance {
 protected:
  /// Each side is a height once and a width once, beside an odd side and beside an even one.
  void check_awkward_sides(const Operation& operation, Edge edge, PixelType type = PixelType::f32) const {
    for (const Index side : kAwkwardSides) {
      for (const std::vector<Index>& size : {std::vector<Index>{side, 5}, {side, 18}, {9, side}, {6, side}})
        check({size, operation, {.edge = edge}, type});
    }
  }
};

TEST_P(Sizes, Wrapped) { check_awkward_sides(lowpass(0.2), Edge::wrap); }
TEST_P(Sizes, WrappedWithAKernel) { check_awkward_sides(lowpass(0.3) * uneven_kernel(2, 3), Edge::wrap); }
TEST_P(Sizes, Reflected) { check_awkward_sides(lowpass(0.2), Edge::reflect); }
TEST_P(Sizes, ReflectedInDouble) { check_awkward_sides(highpass(0.2), Edge::reflect, PixelType::f64); }
TEST_P(Sizes, ReflectedWithAKernel) { check_awkward_sides(symmetric_kernel(17, 3), Edge::reflect); }
TEST_P(Sizes, Mirrored) { check_awkward_sides(lowpass(0.2), Edge::mirror, PixelType::u8); }
TEST_P(Sizes, Padded) { check_awkward_sides(highpass(0.2), Edge::nearest); }
TEST_P(Sizes, Stencil) { check_awkward_sides(uneven_kernel(3, 4), Edge::mirror, PixelType::s16); }
TEST_P(Sizes, Sobel) { check_awkward_sides(Sobel{.scale = 0.25}, Edge::nearest, PixelType::u8); }

using EverySize = ImageConformance;

TEST_P(EverySize, UpTo20By20) {
  for (Index height = 1; height <= 20; ++height) {
    for (Index width = 1; width <= 20; ++width) {
      for (const Edge edge : {Edge::wrap, Edge::reflect})
        check({{height, width}, lowpass(0.2), {.edge = edge}});
    }
  }
}

TEST_P(EverySize, UpTo300AlongEitherAxis) {
  for (Index side = 21; side <= 300; ++side) {
    for (const Edge edge : {Edge::wrap, Edge::reflect}) {
      check({{side, 4}, lowpass(0.2), {.edge = edge}});
      check({{4, side}, lowpass(0.2), {.edge = edge}});
    }
  }
}

INSTANTIATE_ON(cpu_targets(), Sizes, Image);
INSTANTIATE_ON(best_cpu(), EverySize, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
