// Pictures as they lie in memory: strides, batches, and filtering in place.
#include "image/conformance.h"
#include "image/kinds.h"

namespace bandwright::internal::testing {
namespace {

/// On each route. The kinds' own sizes keep a GPU's new kernels few.
class Layouts : public ImageConformance {
 protected:
  using Arrange = std::function<void(ImageProblem&, Index height, Index width)>;

  [[nodiscard]] std::vector<ImageProblem> arranged(const std::vector<Index>& planes,
                                                   const Arrange& arrange = {}) const {
    std::vector<DenseImage> images = {kinds::wrapped(), kinds::sobel()};
    if (!device()->info().id.starts_with("opencl"))
      images.insert(images.end(), {kinds::cosines(), kinds::padded(), kinds::chirped(), kinds::stencil()});
    images.push_back(kinds::mean_and_range());

    std::vector<ImageProblem> problems;
    for (DenseImage& dense : images) {
      dense.lengths.insert(dense.lengths.begin(), planes.begin(), planes.end());
      ImageProblem& problem = problems.emplace_back(problem_of(dense));
      if (arrange) arrange(problem, problem.height(), problem.width());
    }
    return problems;
  }

  void check_each(const std::vector<ImageProblem>& problems, const Limits& limits) const {
    for (const ImageProblem& problem : problems) {
      check(problem, limits);
      check(problem, unfused(limits));
    }
  }

  void check_each(const std::vector<ImageProblem>& problems) const {
    check_each(problems, device()->limits());
  }
};

void make_in_place(ImageProblem& problem, Index, Index) {
  problem.input = problem.output;
  problem.in_place = true;
}

TEST_P(Layouts, InterleavedChannels) {
  check_each(arranged({3}, [](ImageProblem& problem, Index, Index width) {
    problem.input.strides = problem.output.strides = {1, 3 * width, 3};
  }));
}

TEST_P(Layouts, ThreeOfFourChannelsInPlace) {
  check_each(arranged({3}, [](ImageProblem& problem, Index height, Index width) {
    problem.output.strides = {1, 4 * width, 4};
    make_in_place(problem, height, width);
  }));
}

TEST_P(Layouts, RowsAndPlanesWithOddGaps) {
  check_each(arranged({4}, [](ImageProblem& problem, Index height, Index width) {
    problem.input.strides = {height * (width + 1) + 3, width + 1, 1};
    problem.output.strides = {height * (width + 7) + 1, width + 7, 1};
  }));
}

TEST_P(Layouts, TransposedInputOrOutput) {
  for (PixelLayout ImageProblem::* const side : {&ImageProblem::input, &ImageProblem::output}) {
    check_each(arranged({4}, [&](ImageProblem& problem, Index height, Index width) {
      (problem.*side).strides = {height * width, 1, height};
    }));
  }
}

TEST_P(Layouts, SeveralLeadingAxes) { check_each(arranged({2, 1, 3, 2})); }

TEST_P(Layouts, LeadingAxesThatDoNotMerge) {
  check_each(arranged({2, 3, 2}, [](ImageProblem& problem, Index height, Index width) {
    const Index plane = height * width;
    problem.input.strides = {plane, 5 * plane, 2 * plane, width, 1};
    problem.output.strides = {7 * plane, plane, 3 * plane, width, 1};
  }));
}

TEST_P(Layouts, OneInputPlaneForEveryOutput) {
  for (const ImageProblem& problem : arranged({4})) {
    ImageProblem repeated = problem;
    repeated.input.strides.front() = 0;
    Picture input = random_picture(problem);
    for (Index i = input.plane_pixels(); i < std::ssize(input.values); ++i)
      input.values[i] = input.values[i - input.plane_pixels()];
    check(repeated, device()->limits(), input);
  }
}

TEST_P(Layouts, InPlace) { check_each(arranged({5}, make_in_place)); }

TEST_P(Layouts, BatchesCutIntoChunks) {
  for (const Index points : {1, 5000}) {
    Limits limits = device()->limits();
    limits.chunk_points = points;
    check_each(arranged({7}), limits);
    check_each(arranged({2, 7}, make_in_place), limits);
  }
}

// Only the public interface takes these to a device that has its own memory.
TEST_P(Layouts, EachAxisBackwards) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (ImageProblem problem : arranged({4})) {
      problem.input.strides[axis] *= -1;
      problem.output.strides[(axis + 1) % 3] *= -1;
      check_through_interface(problem);
      if (device()->limits().shares_host_memory) check(problem, unfused(device()->limits()));
    }
  }
}

TEST_P(Layouts, HostArraysWithGapsThroughTheInterface) {
  const auto spread = [](ImageProblem& problem, Index height, Index width) {
    problem.input.strides = {1, 4 * width, 4};
    problem.output.strides = {2 * height * width, 2 * width, 1};
  };
  for (const ImageProblem& problem : arranged({3}, spread)) check_through_interface(problem);
  for (const ImageProblem& problem : arranged({3}, make_in_place)) check_through_interface(problem);
}

INSTANTIATE_ON(cpu_targets(), Layouts, Image);
INSTANTIATE_ON(uncapped_gpus(), Layouts, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
