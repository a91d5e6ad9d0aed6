#include "image/exact_restoring.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "image/exact_filter.h"

namespace bandwright::internal::testing {
namespace {

Picture mapped(Picture picture, const auto& rule) {
  std::ranges::transform(picture.values, picture.values.begin(), rule);
  return picture;
}

Picture combined(Picture first, const Picture& second, const auto& rule) {
  std::ranges::transform(first.values, second.values, first.values.begin(), rule);
  return first;
}

double quotient(double dividend, double divisor) { return divisor > 0 ? dividend / divisor : 0; }

Taps turned_round(Taps taps) {
  std::ranges::reverse(taps.values);
  taps.centre_plane = taps.depth - 1 - taps.centre_plane;
  taps.centre_row = taps.height - 1 - taps.centre_row;
  taps.centre_column = taps.width - 1 - taps.centre_column;
  return taps;
}

// Adds that many zeros to both ends of each of the last axes, or if it is negative takes pixels away.
Picture with_margins(const Picture& input, const std::vector<Index>& margins, Index sign) {
  const std::size_t first = input.lengths.size() - margins.size();
  std::vector<Index> lengths = input.lengths;
  for (std::size_t axis = first; axis < lengths.size(); ++axis)
    lengths[axis] += 2 * sign * margins[axis - first];
  Picture output{lengths};
  for (Index i = 0; i < std::ssize(output.values); ++i) {
    Index source = 0, stride = std::ssize(output.values);
    bool is_inside = true;
    for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
      stride /= lengths[axis];
      const Index position = i / stride % lengths[axis] - (axis < first ? 0 : sign * margins[axis - first]);
      is_inside = is_inside && position >= 0 && position < input.lengths[axis];
      source = source * input.lengths[axis] + position;
    }
    if (is_inside) output.values[i] = input.values[source];
  }
  return output;
}

}  // namespace

Picture richardson_lucy_directly(const Picture& input, const Deblur& deblur, std::optional<Edge> edge) {
  const Taps& psf = deblur.psf;
  const Taps back = turned_round(psf);
  const Edge beyond = edge.value_or(Edge::zero);
  std::vector<Index> margins;
  if (!edge)
    margins = deblur.is_for_volumes ? std::vector{psf.depth, psf.height, psf.width}
                                    : std::vector{psf.height, psf.width};

  const auto one = [](double /*value*/) { return 1.0; };
  const Picture seen =
      with_margins(mapped(input, [](double value) { return std::max(value, 0.0); }), margins, 1);
  const Picture weights = convolve_directly(with_margins(mapped(input, one), margins, 1), back, beyond);
  Picture scene = mapped(seen, one);
  for (int i = 0; i < deblur.options.iterations; ++i) {
    const Picture ratios = combined(seen, convolve_directly(scene, psf, beyond), quotient);
    scene = combined(std::move(scene), combined(convolve_directly(ratios, back, beyond), weights, quotient),
                     std::multiplies{});
  }
  return with_margins(scene, margins, -1);
}

Picture fill_directly(Picture picture) {
  constexpr double kLeastCover = 1.0 / 64;
  const auto is_known = [](double value) { return std::isfinite(value); };
  const auto known_part = [&](double value) { return is_known(value) ? value : 0; };
  const Index longest = std::max(picture.height(), picture.width());
  for (Index sigma = 1; sigma < 4 * longest && !std::ranges::all_of(picture.values, is_known); sigma *= 2) {
    const Picture sums =
        blur_directly(mapped(picture, known_part), static_cast<double>(sigma), Edge::reflect);
    const Picture cover = blur_directly(mapped(picture, is_known), static_cast<double>(sigma), Edge::reflect);
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
      if (!is_known(picture.values[i]) && cover.values[i] >= kLeastCover)
        picture.values[i] = sums.values[i] / cover.values[i];
    }
  }
  return mapped(std::move(picture), known_part);
}

}  // namespace bandwright::internal::testing
