// Runs image filters on a device, and holds them to the oracle.
#pragma once

#include <functional>
#include <span>

#include "fft/conformance.h"
#include "image/expectation.h"
#include "image/image_program.h"
#include "image/pictures.h"
#include "support/targets.h"

namespace bandwright::internal::testing {

/// One problem, ready to run. It fails the test if it touches anything but the output.
using Filtering = std::function<Picture(const Picture&)>;

/// By a given schedule. Unless the device shares the host's memory, no stride may be negative. A metered
/// problem updates `meters`.
Filtering through_program(Device& device, const ImageProblem& problem, const ImageSchedule& schedule,
                          std::span<Meter> meters = {}, const ImageRun& options = {});

/// On host arrays, with a mask made by the public functions.
Filtering through_interface(const bandwright::Device& device, const ImageProblem& problem);

/// Holds the result to its bounds.
::testing::AssertionResult is_accurate(Device& device, const ImageProblem& problem,
                                       const ImageSchedule& schedule, const Picture& input);

/// Limits under which no line of more than 16 points is fused.
Limits unfused(Limits limits);

int passes_of(const ImageSchedule& schedule);

class ImageConformance : public OnEveryTarget {
 protected:
  [[nodiscard]] ImageSchedule plan(const ImageProblem& problem) const;
  [[nodiscard]] Picture filter(const DenseImage& dense, const Picture& input) const;

  void check(const ImageProblem& problem, const Limits& limits, const Picture& input) const;
  void check(const ImageProblem& problem, const Limits& limits) const {
    check(problem, limits, random_picture(problem));
  }
  void check(const ImageProblem& problem) const { check(problem, device()->limits()); }
  void check(const DenseImage& dense) const { check(problem_of(pooled(dense))); }
  void check(const DenseImage& dense, const Picture& input) const {
    check(problem_of(dense), device()->limits(), input);
  }
  /// It must also take that many passes, which shows its route.
  void check_in_passes(int passes, const DenseImage& dense) const;
  /// Through the ordinary FFT, as if its lines were too long to fuse.
  void check_unfused(const ImageProblem& problem) const;
  void check_unfused(const DenseImage& dense) const { check_unfused(problem_of(pooled(dense))); }
  void check_through_interface(const ImageProblem& problem) const;
};

}  // namespace bandwright::internal::testing
