// ImageFilter and Mask as a caller meets them.
#include <gmock/gmock.h>

#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include "bandwright/image_filter.h"
#include "image/conformance.h"
#include "image/kinds.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

bandwright::Device cpu() { return bandwright::Device("cpu"); }

std::vector<float> filter_row(const ImageFilter& filter, std::vector<float> row) {
  const View<float> view = dense(row.data(), {1, row.size()});
  filter.apply(view, view);
  return row;
}

Mask box_of_three() {
  const std::vector<double> taps = {1, 1, 1};
  return Mask::kernel(dense(taps.data(), {1, 3}));
}

using Interface = ImageConformance;

TEST_P(Interface, FiltersHostArrays) {
  for (const DenseImage& dense : {kinds::wrapped(), kinds::padded(), kinds::sobel(), kinds::mean_and_range()})
    check_through_interface(problem_of(pooled(dense)));
}

TEST_P(Interface, ManyThreadsShareOneFilterAndMakeTheirOwn) {
  const bandwright::Device device(GetParam().device);
  const ImageProblem problem = problem_of(pooled(kinds::wrapped()));
  const Filtering shared = through_interface(device, problem);
  const auto work = [&](unsigned seed) {
    const Picture input = random_picture(problem, seed);
    const Expectation expectation(problem, input, Periods{});
    for (int round = 0; round < 10; ++round) {
      EXPECT_TRUE(expectation.is_met_by(shared(input)));
      EXPECT_TRUE(expectation.is_met_by(through_interface(device, problem)(input)));
    }
  };
  std::vector<std::jthread> threads(8);
  for (unsigned seed = 0; seed < threads.size(); ++seed) threads[seed] = std::jthread(work, seed);
}

INSTANTIATE_ON(best_cpu() + uncapped_gpus(), Interface, Image);

TEST(ImageInterface, EachFactoryMakesItsBand) {
  for (const Band::Kind kind :
       {Band::Kind::lowpass, Band::Kind::highpass, Band::Kind::bandpass, Band::Kind::bandstop}) {
    const ImageProblem problem = problem_of({{64, 64}, band_gains({kind, 0.3, 0.1, {.order = 3}})});
    const Picture input = random_picture(problem);
    EXPECT_TRUE(Expectation(problem, input, Periods{}).is_met_by(through_interface(cpu(), problem)(input)));
  }
}

TEST(ImageInterface, OneFilterServesAnyTypesAndLayoutsInTurn) {
  const ImageFilter filter(cpu(), {1, 3}, box_of_three());
  const std::vector<std::uint8_t> colours = {1, 10, 2, 20, 3, 30};
  for (int round = 0; round < 2; ++round) {
    std::vector<double> planes(6);
    filter.apply(interleaved_image(colours.data(), 2, 1, 3), dense(planes.data(), {2, 1, 3}));
    EXPECT_THAT(planes, ElementsAre(4, 6, 8, 40, 60, 80));
    EXPECT_THAT(filter_row(filter, {1, 2, 3}), ElementsAre(4, 6, 8));
  }
}

TEST(ImageInterface, AKernelIsCopiedByItsStrides) {
  std::vector<double> taps = {3, -1, 2, -1, 1};
  const Mask mask = Mask::kernel(View<const double>(&taps.back(), {1, 3}, {0, -2}));
  taps.assign(taps.size(), 0);
  EXPECT_THAT(filter_row(ImageFilter(cpu(), {1, 3}, mask, {.edge = Edge::zero}), {0, 1, 0}),
              ElementsAre(1, 2, 3));
}

TEST(ImageInterface, ACopyOutlivesTheFilterItsMaskAndItsDevice) {
  std::optional<ImageFilter> original(std::in_place, cpu(), ImageSize{1, 3}, box_of_three());
  const ImageFilter copy = *original;
  original.reset();
  EXPECT_THAT(filter_row(copy, {1, 2, 3}), ElementsAre(4, 6, 8));
}

TEST(ImageInterface, TheCpusOwnMemoryIsAnyMemory) {
  std::vector<float> row = {1, 2, 3};
  const View<float> view = dense(row.data(), {1, 3}, Location::device);
  ImageFilter(cpu(), {1, 3}, box_of_three()).apply(view, view);
  EXPECT_THAT(row, ElementsAre(4, 6, 8));
}

TEST(ImageInterface, OneChannelMayBeFilteredIntoItsNeighbour) {
  std::vector<float> pairs = {1, 0, 2, 0, 3, 0};
  ImageFilter(cpu(), {1, 3}, box_of_three())
      .apply(View<float>(pairs.data(), {1, 3}, {6, 2}), View<float>(pairs.data() + 1, {1, 3}, {6, 2}));
  EXPECT_THAT(pairs, ElementsAre(1, 4, 2, 6, 3, 8));
}

TEST(ImageInterface, NoPlanesIsNoWork) {
  std::vector<float> input(3, 1), output(3, 7);
  ImageFilter(cpu(), {1, 3}, Mask::blur(1))
      .apply(dense(input.data(), {0, 1, 3}), dense(output.data(), {0, 1, 3}));
  EXPECT_THAT(output, Each(7));
}

}  // namespace
}  // namespace bandwright::internal::testing
