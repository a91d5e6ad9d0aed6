#include "image/image_problem.h"

#include <cmath>

#include "core/fail.h"

namespace bandwright::internal {

Precision ImageProblem::precision() const { return options.precision.value_or(precision_for(input.type)); }

Edge ImageProblem::edge() const {
  return options.edge.value_or(std::holds_alternative<Sobel>(operation) ? Edge::nearest : Edge::reflect);
}

Tone ImageProblem::tone() const {
  if (options.tone != Tone::automatic) return options.tone;
  const auto* gains = std::get_if<Gains>(&operation);
  return gains != nullptr && gains->is_analytic() && is_unsigned(output.type) ? Tone::mean : Tone::as_is;
}

double ImageProblem::maximum() const {
  return options.maximum.value_or(is_float(output.type) ? 1 : highest_of(output.type));
}

void check_problem(const ImageProblem& problem) {
  // Coordinates are 32-bit integers, and padding may take them to several times a side.
  constexpr Index kLongestSide = Index{1} << 27;
  constexpr double kMostPixels = 0x1p48;
  for (const Index side : {problem.height(), problem.width()}) {
    if (side < 1 || side > kLongestSide)
      fail(ErrorCode::invalid_argument, "a picture's sides must be from 1 to {} pixels, not {}", kLongestSide,
           side);
  }
  double pixels = 1;
  for (const Index length : problem.lengths) pixels *= static_cast<double>(length);
  if (pixels < 1 || pixels > kMostPixels)
    fail(ErrorCode::out_of_memory, "no memory holds {:g} pixels", pixels);

  if (problem.edge() > Edge::zero) fail(ErrorCode::invalid_argument, "the edge mode is unknown");
  if (problem.tone() > Tone::magnitude) fail(ErrorCode::invalid_argument, "the tone is unknown");
  if (const auto* sobel = std::get_if<Sobel>(&problem.operation);
      sobel != nullptr && !std::isfinite(sobel->scale))
    fail(ErrorCode::invalid_argument, "the scale must be a finite number, not {}", sobel->scale);

  const PixelType type = problem.output.type;
  const double maximum = problem.maximum();
  if (!(maximum > 0) || maximum > highest_of(type) || (!is_float(type) && maximum != std::floor(maximum))) {
    fail(ErrorCode::invalid_argument, "the maximum must be a value of {} above 0, not {}", name_of(type),
         maximum);
  }
}

}  // namespace bandwright::internal
