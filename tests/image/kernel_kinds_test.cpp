// A few work-groups of each kind of image kernel: small enough for a simulator that looks for races.
#include "bandwright/error.h"
#include "image/conformance.h"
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
      GTEST_SKIP() << error.what();
    }
  }

  void check(const DenseImage& dense, bool is_fused = true) const {
    const ImageProblem problem = problem_of(dense);
    const Limits limits = is_fused ? device_->limits() : unfused(device_->limits());
    EXPECT_TRUE(is_accurate(*device_, problem, schedule_image(problem, limits), random_picture(problem)));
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

}  // namespace
}  // namespace bandwright::internal::testing
