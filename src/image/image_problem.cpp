#include "image/image_problem.h"

#include <cmath>

#include "core/fail.h"
#include "core/lengths.h"

namespace bandwright::internal {
namespace {

constexpr auto kInvalid = ErrorCode::invalid_argument;

void check_operation(const Gains& gains, const ImageProblem& problem) {
  if (gains.kernel && gains.kernel->depth > 1 && !problem.is_volume)
    fail(kInvalid, "the kernel has {} planes, which is for volumes", gains.kernel->depth);
  if (gains.needs_own_grid() && problem.edge() != Edge::wrap)
    fail(kInvalid, "notches and given gains lie on the picture's own grid, so the edge must be wrap");
  for (const auto& drawn : gains.drawn) {
    if (drawn->height == problem.height() && drawn->width == problem.width()) continue;
    fail(kInvalid, "the mask is {}x{}, but the picture {}x{}", drawn->width, drawn->height, problem.width(),
         problem.height());
  }
}

void check_operation(const Sobel& sobel, const ImageProblem& /*problem*/) {
  if (!std::isfinite(sobel.scale)) fail(kInvalid, "the scale must be a finite number, not {}", sobel.scale);
}

void check_operation(const Deblur& deblur, const ImageProblem& problem) {
  if (deblur.is_for_volumes == problem.is_volume) return;
  fail(kInvalid, "the PSF has {}",
       problem.is_volume ? "two axes, but a volume's needs three" : "three axes, but a plane's needs two");
}

}  // namespace

Extent ImageProblem::extent() const {
  return {is_volume ? lengths.at(lengths.size() - 3) : 1, height(), width(), is_volume, options.z_spacing};
}

Index ImageProblem::planes() const { return count_elements(lengths) / (height() * width()); }

Precision ImageProblem::precision() const { return options.precision.value_or(precision_for(input.type)); }

Edge ImageProblem::edge() const {
  if (options.edge) return *options.edge;
  if (std::holds_alternative<Sobel>(operation)) return Edge::nearest;
  const auto* gains = std::get_if<Gains>(&operation);
  return gains != nullptr && gains->needs_own_grid() ? Edge::wrap : Edge::reflect;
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
  for (const Index side : {problem.extent().depth, problem.height(), problem.width()}) {
    if (side < 1 || side > kLongestSide)
      fail(kInvalid, "a picture's sides must be from 1 to {} pixels, not {}", kLongestSide, side);
  }
  double pixels = 1;
  for (const Index length : problem.lengths) pixels *= static_cast<double>(length);
  if (pixels < 1 || pixels > kMostPixels)
    fail(ErrorCode::out_of_memory, "no memory holds {:g} pixels", pixels);

  if (problem.edge() > Edge::zero) fail(kInvalid, "the edge mode is unknown");
  if (problem.tone() > Tone::magnitude) fail(kInvalid, "the tone is unknown");
  if (problem.options.missing > Missing::fill) fail(kInvalid, "what to do with missing pixels is unknown");
  if (const double spacing = problem.options.z_spacing; !(spacing > 0) || !std::isfinite(spacing))
    fail(kInvalid, "the spacing of planes must be above 0, not {}", spacing);
  std::visit([&](const auto& operation) { check_operation(operation, problem); }, problem.operation);

  const PixelType type = problem.output.type;
  if (problem.keeps_missing() && !is_float(type))
    fail(kInvalid, "{} cannot hold missing pixels; fill them, or give float output", name_of(type));
  const double maximum = problem.maximum();
  if (!(maximum > 0) || maximum > highest_of(type) || (!is_float(type) && maximum != std::floor(maximum))) {
    fail(kInvalid, "the maximum must be a value of {} above 0, not {}", name_of(type), maximum);
  }
}

}  // namespace bandwright::internal
