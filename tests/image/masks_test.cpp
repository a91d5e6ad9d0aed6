// Every band, shape and product has the gains of its formula.
#include "image/conformance.h"

namespace bandwright::internal::testing {
namespace {

using Kind = Band::Kind;

constexpr MaskShape kShapes[] = {MaskShape::butterworth, MaskShape::gaussian, MaskShape::ideal};
constexpr Kind kKinds[] = {Kind::lowpass, Kind::highpass, Kind::bandpass, Kind::bandstop};

class Masks : public ImageConformance {
 protected:
  // One size throughout, so that a GPU compiles only one new kernel for each mask.
  static DenseImage with(const Gains& gains, Edge edge = Edge::reflect, PixelType type = PixelType::f32) {
    return {{35, 42}, gains, {.edge = edge}, type};
  }
};

TEST_P(Masks, EachBandInEachShape) {
  for (const MaskShape shape : kShapes) {
    for (const Kind kind : kKinds) check(with(band_gains({kind, 0.1, 0.3, {.shape = shape}})));
  }
}

TEST_P(Masks, CutoffsMayComeInEitherOrder) {
  for (const Kind kind : {Kind::bandpass, Kind::bandstop}) check(with(band_gains({kind, 0.3, 0.1})));
}

TEST_P(Masks, BlursFromFarBelowAPixelToFarBeyondThePicture) {
  for (const double sigma : {0.05, 0.3, 0.6, 1.0, 3.0, 200.0}) check(with(blur_gains(sigma)));
}

TEST_P(Masks, AProductOfEverything) {
  check(with(band_gains({Kind::bandstop, 0.15, 0.25, {.order = 3}}) *
             lowpass(0.4, {.shape = MaskShape::ideal}) * highpass(0.02, {.shape = MaskShape::gaussian}) *
             blur_gains(0.5) * blur_gains(0.4) * symmetric_kernel(3, 3)));
}

class ManyMasks : public Masks {
 protected:
  void check_each_route(const Gains& gains) const {
    for (const PixelType type : {PixelType::f32, PixelType::f64}) {
      for (const Edge edge : {Edge::wrap, Edge::reflect, Edge::zero}) {
        check(with(gains, edge, type));
        check_unfused(with(gains, edge, type));
      }
    }
  }
};

TEST_P(ManyMasks, EachBandInEachShape) {
  for (const MaskShape shape : kShapes) {
    for (const Kind kind : kKinds) check_each_route(band_gains({kind, 0.1, 0.3, {.shape = shape}}));
  }
}

TEST_P(ManyMasks, Orders) {
  for (const int order : {1, 3, 4, 7, 10}) check_each_route(lowpass(0.2, {.order = order}));
}

TEST_P(ManyMasks, CutoffsFarBelowTheFirstBinAndFarBeyondTheLast) {
  for (const MaskShape shape : kShapes) {
    for (const double cutoff : {1e-30, 1e-5, 0.6, 1e30}) {
      check(with(lowpass(cutoff, {.shape = shape})));
      if (cutoff < 1) check(with(highpass(cutoff, {.shape = shape}), Edge::wrap));
    }
  }
}

TEST_P(ManyMasks, Products) {
  check_each_route(blur_gains(0.5) * blur_gains(0.6));
  check_each_route(band_gains({Kind::bandstop, 0.1, 0.2}) * band_gains({Kind::bandstop, 0.3, 0.4}) *
                   highpass(0.03) * blur_gains(0.4));
  Gains many;
  for (int i = 0; i < 8; ++i) many = many * lowpass(0.4 + 0.05 * i);
  check_each_route(many);
}

TEST_P(ManyMasks, TwoKernelsActOneAfterTheOther) {
  // Even sides put each centre off the middle, and so that of the product a whole pixel off.
  for (const Index side : {2, 3, 10}) {
    const Gains first = uneven_kernel(side, 4), second = uneven_kernel(6, side);
    const DenseImage dense = pooled(with(first * second, Edge::wrap));
    const Picture input = random_picture(problem_of(dense));
    const Picture twice =
        convolve_directly(convolve_directly(input, *first.kernel, Edge::wrap), *second.kernel, Edge::wrap);
    EXPECT_TRUE(Expectation(problem_of(dense), input, twice).is_met_by(filter(dense, input)));
  }
}

INSTANTIATE_ON(best_cpu(), Masks, Image);
INSTANTIATE_ON(uncapped_gpus(), Masks, SlowImage);
INSTANTIATE_ON(best_cpu(), ManyMasks, Image);
INSTANTIATE_ON(cpu_targets(), ManyMasks, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
