// A few work-groups of each kind of image kernel: small enough for a simulator that looks for races.
#include <cmath>

#include "bandwright/error.h"
#include "image/conformance.h"
#include "image/exact_restoring.h"
#include "image/kinds.h"
#include "run/registry.h"

namespace bandwright::internal::testing {
namespace {

class OpenClImageKinds : public ::testing::Test {
 protected:
  void SetUp() override {
    try {
      device_ = open_device("opencl", {.max_local_bytes = 32768, .max_lanes = 256}).device;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::device_unavailable) throw;
      GTEST_SKIP() << error.what();
    }
  }

  void check(const DenseImage& dense, bool is_fused = true) const {
    const ImageProblem problem = problem_of(dense);
    const Limits limits = is_fused ? device_->limits() : unfused(device_->limits());
    EXPECT_TRUE(is_accurate(*device_, problem, schedule_image(problem, limits), random_picture(problem)));
  }

  [[nodiscard]] Picture filter(const DenseImage& dense, const Picture& input) const {
    const ImageProblem problem = problem_of(dense);
    return through_program(*device_, problem, schedule_image(problem, device_->limits()))(input);
  }

 private:
  std::shared_ptr<Device> device_;
};

TEST_F(OpenClImageKinds, Wrapped) { check(kinds::wrapped()); }
TEST_F(OpenClImageKinds, Cosines) { check(kinds::cosines()); }
TEST_F(OpenClImageKinds, Padded) { check(kinds::padded()); }
TEST_F(OpenClImageKinds, Chirped) { check(kinds::chirped()); }
TEST_F(OpenClImageKinds, Unfused) { check(kinds::wrapped(), false); }
TEST_F(OpenClImageKinds, Stencil) { check(kinds::stencil()); }
TEST_F(OpenClImageKinds, Sobel) { check(kinds::sobel()); }
TEST_F(OpenClImageKinds, MeanAndRange) { check(kinds::mean_and_range()); }
TEST_F(OpenClImageKinds, Volume) { check(kinds::deep()); }

TEST_F(OpenClImageKinds, RichardsonLucy) {
  const DenseImage dense = kinds::richardson_lucy();
  const Picture input = noise_between(1, 100, dense.lengths, dense.input);
  EXPECT_LT(relative_error(filter(dense, input),
                           richardson_lucy_directly(input, std::get<Deblur>(dense.operation), {})),
            2e-6);
}

TEST_F(OpenClImageKinds, Missing) {
  const DenseImage dense = kinds::missing();
  Picture input = noise_between(1, 100, dense.lengths, dense.input);
  input.values[37] = NAN;
  EXPECT_LT(relative_error(filter(dense, input), fill_directly(input)), 2e-6);
}

}  // namespace
}  // namespace bandwright::internal::testing
