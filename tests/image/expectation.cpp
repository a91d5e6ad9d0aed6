#include "image/expectation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace bandwright::internal::testing {
namespace {

constexpr double kTie = 0.001;
constexpr double kSobelGain = 8;
// Normalising spreads the errors of the two extreme pixels over all the others.
constexpr double kNormalizingSlack = 3;

Edge edge_of(const ImageProblem& problem) {
  const Gains* const gains = std::get_if<Gains>(&problem.operation);
  if (gains && !gains->drawn.empty()) return Edge::wrap;
  return problem.options.edge.value_or(std::holds_alternative<Sobel>(problem.operation) ? Edge::nearest
                                                                                        : Edge::reflect);
}

Tone tone_of(const ImageProblem& problem) {
  if (problem.options.tone != Tone::automatic) return problem.options.tone;
  const Gains* const gains = std::get_if<Gains>(&problem.operation);
  return gains && gains->is_analytic() && is_unsigned(problem.output.type) ? Tone::mean : Tone::as_is;
}

double bound_of(const ImageProblem& problem) {
  const bool is_wide = bytes_of(problem.input.type) >= 4 && problem.input.type != PixelType::f32;
  const Precision precision =
      problem.options.precision.value_or(is_wide ? Precision::float64 : Precision::float32);
  const auto is_rough = [&](Index side) {
    return !has_no_factor_above(13, side * std::max<Index>(1, natural_period(side, edge_of(problem))));
  };
  return (precision == Precision::float32 ? 6e-7 : 2e-15) *
         (is_rough(problem.extent().depth) || is_rough(problem.height()) || is_rough(problem.width()) ? 2
                                                                                                      : 1);
}

// Of a mask, or of Wiener's filter with a given edge.
Gains gains_of(const ImageProblem& problem) {
  const auto* const deblur = std::get_if<Deblur>(&problem.operation);
  if (deblur == nullptr) return std::get<Gains>(problem.operation);
  return {.kernel = deblur->psf, .inversion = Inversion{deblur->options.balance}};
}

Picture filter_exactly(const ImageProblem& problem, const Picture& input, Periods padded_periods,
                       Index padded_depth) {
  const Edge edge = edge_of(problem);
  if (const auto* sobel = std::get_if<Sobel>(&problem.operation)) return sobel_directly(input, *sobel, edge);
  const Gains gains = gains_of(problem);
  if (gains.is_local()) return gains.kernel ? convolve_directly(input, *gains.kernel, edge) : input;

  const auto period_of = [&](Index side, Index padded) {
    if (const Index natural = natural_period(side, edge); natural != 0) return natural;
    EXPECT_GE(padded, 2 * side) << text_of(problem);
    return padded;
  };
  const Periods periods = {period_of(input.height(), padded_periods[0]),
                           period_of(input.width(), padded_periods[1])};
  if (!problem.is_volume) return filter_spectrally(input, gains, edge, periods);
  return filter_volumes_spectrally(input, gains, edge, period_of(problem.extent().depth, padded_depth),
                                   periods, problem.options.z_spacing);
}

double error_scale_of(const ImageProblem& problem, const Picture& input) {
  const auto* const sobel = std::get_if<Sobel>(&problem.operation);
  const double gain = sobel ? kSobelGain * std::abs(sobel->scale) : largest_gain(gains_of(problem));
  const double energy =
      std::inner_product(input.values.begin(), input.values.end(), input.values.begin(), 0.0);
  // Keeping the mean is a gain of 1 at frequency 0.
  return std::sqrt(energy) * (tone_of(problem) == Tone::mean ? std::max(gain, 1.0) : gain);
}

double rounding_of(double value, PixelType type) {
  return type == PixelType::f64 ? 0 : type == PixelType::f32 ? 0x1p-24 * std::abs(value) : 0.5;
}

}  // namespace

Expectation::Expectation(const ImageProblem& problem, const Picture& input, Periods padded_periods,
                         Index padded_depth)
    : Expectation(problem, input, filter_exactly(problem, input, padded_periods, padded_depth)) {}

Expectation::Expectation(const ImageProblem& problem, const Picture& input, Picture filtered)
    : problem_(problem), picture_(std::move(filtered)), error_scale_(error_scale_of(problem, input)) {
  const PixelType type = problem.output.type;
  const double maximum = problem.options.maximum.value_or(is_float(type) ? 1 : highest_of(type));
  apply_tone(input);
  if (problem.options.normalize) normalize(maximum);
  if (is_float(type)) return;
  for (double& value : picture_.values) value = std::clamp(value, lowest_of(type), maximum);
}

void Expectation::apply_tone(const Picture& input) {
  if (tone_of(problem_) == Tone::magnitude) {
    for (double& value : picture_.values) value = std::abs(value);
  }
  if (tone_of(problem_) != Tone::mean) return;

  const Gains* const gains = std::get_if<Gains>(&problem_.operation);
  const long double lost = 1 - (gains ? ExactGains(*gains, {1, 1}).column(0).front().real() : 0);
  const Index count = problem_.extent().pixels();
  for (Index start = 0; start < std::ssize(input.values); start += count) {
    const auto plane = input.values.begin() + start;
    const long double mean = std::accumulate(plane, plane + count, 0.0L) / count;
    for (double& value : std::span(picture_.values).subspan(start, count)) value += lost * mean;
  }
}

void Expectation::normalize(double maximum) {
  const auto [least, highest] = std::ranges::minmax(picture_.values);
  const long double lowest = std::min(0.0, least);
  const long double scale = highest > lowest ? maximum / (highest - lowest) : 0;
  for (double& value : picture_.values) value = (value - lowest) * scale;
  error_scale_ *= kNormalizingSlack * scale;
}

::testing::AssertionResult Expectation::is_met_by(const Picture& output) const {
  if (output.lengths != picture_.lengths) return ::testing::AssertionFailure() << "the shapes differ";
  const PixelType type = problem_.output.type;
  double energy = 0, worst = 0;
  Index worst_at = 0, off = 0;
  for (Index i = 0; i < std::ssize(output.values); ++i) {
    const double expected = picture_.values[i];
    const double error = std::abs(output.values[i] - expected) - rounding_of(expected, type);
    if (error <= 0) continue;
    energy += error * error;
    off += error > kTie ? 1 : 0;
    if (error > worst || (std::isnan(error) && !std::isnan(worst))) {
      worst = error;
      worst_at = i;
    }
  }

  const double bound = bound_of(problem_);
  const bool meets_rule = bytes_of(type) > 1 || (worst <= 1 && 1000 * off < std::ssize(output.values));
  if (std::sqrt(energy) <= bound * error_scale_ && meets_rule) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << fmt::format(
             "{}: the relative error is {:.2e} against {:.1e}, and {} pixels are off; the worst, in plane "
             "{}, "
             "row {}, column {}, is {} for {}",
             text_of(problem_), std::sqrt(energy) / error_scale_, bound, off,
             worst_at / output.plane_pixels(), worst_at / output.width() % output.height(),
             worst_at % output.width(), output.values[worst_at], picture_.values[worst_at]);
}

}  // namespace bandwright::internal::testing
