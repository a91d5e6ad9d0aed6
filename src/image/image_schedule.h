// A filter as plain data: the passes that its planes go through.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "image/image_problem.h"
#include "plan/limits.h"

namespace bandwright::internal {

struct ImageSchedule {
  Precision precision = Precision::float32;
  std::size_t scratch_bytes = 0;
  std::size_t table_bytes = 0;
};

/// Throws if the device lacks the precision or the memory.
ImageSchedule schedule_image(const ImageProblem& problem, const Limits& limits);

/// The passes, one a line, for people.
std::vector<std::string> describe(const ImageSchedule& schedule);

}  // namespace bandwright::internal
