// Each plane's peak, and how many of its pixels clip.
#include <algorithm>
#include <cmath>

#include "image/conformance.h"

namespace bandwright::internal::testing {
namespace {

constexpr Index kPlanes = 5;
constexpr double kTie = 0.001;

void expect_meter_of(std::span<const double> exact, const Meter& meter) {
  const auto beyond = [&](double margin) {
    return std::ranges::count_if(exact,
                                 [&](double value) { return value < -margin || value > 255 + margin; });
  };
  const auto [lowest, highest] = std::ranges::minmax(exact);
  EXPECT_NEAR(meter.peak, std::max(-lowest, highest), 0.01);
  ASSERT_GT(beyond(1), 0);
  EXPECT_GE(meter.clipped, beyond(0.5 + kTie));
  EXPECT_LE(meter.clipped, beyond(0.5 - kTie));
}

class Meters : public ImageConformance {
 protected:
  // The sides are odd, so that lanes beyond the picture have a chance to be counted.
  void check_meters(const Operation& operation, Edge edge, Limits limits) const {
    const ImageOptions options{.edge = edge, .tone = Tone::as_is};
    ImageProblem problem = problem_of({{kPlanes, 33, 45}, operation, options, PixelType::u8});
    const Picture input = random_picture(problem);
    problem.metered = true;
    limits.chunk_points = 2 * input.plane_pixels();
    const ImageSchedule schedule = schedule_image(problem, limits);
    std::vector<Meter> meters(kPlanes);
    const Picture output = through_program(*device(), problem, schedule, meters)(input);
    EXPECT_TRUE(Expectation(problem, input, schedule.periods).is_met_by(output));

    SCOPED_TRACE(text_of(problem));
    problem.output.type = PixelType::f64;
    const Expectation unclipped(problem, input, schedule.periods);
    for (Index plane = 0; plane < kPlanes; ++plane) {
      const Index count = input.plane_pixels();
      expect_meter_of(std::span(unclipped.picture().values).subspan(plane * count, count), meters[plane]);
    }
  }
};

TEST_P(Meters, OfFusedPasses) {
  for (const Edge edge : {Edge::wrap, Edge::nearest}) check_meters(highpass(0.1), edge, device()->limits());
}

TEST_P(Meters, OfLinesTooLongToFuse) {
  check_meters(highpass(0.1), Edge::reflect, unfused(device()->limits()));
}
TEST_P(Meters, OfAStencil) { check_meters(Sobel{}, Edge::zero, device()->limits()); }

INSTANTIATE_ON(cpu_targets(), Meters, Image);
INSTANTIATE_ON(uncapped_gpus(), Meters, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
