#include "image/spectrum.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace bandwright::internal {
namespace {

constexpr double kMeanOverKnee = 32;

template <class Real>
Real magnitude(const Real* bin) {
  return std::sqrt(bin[0] * bin[0] + bin[1] * bin[1]);
}

/// Whether a column of the half spectrum also stands for one in the other half.
constexpr bool has_mirror(Index column, Index width) { return column > 0 && 2 * column < width; }

/// The level of a bin is `gain ln(1 + |F| / knee)`.
struct Levels {
  double knee = 1;
  double gain = 0;
};

template <class Real>
Real log_level(Real strength, Real knee) {
  return std::log(1 + strength / knee);
}

template <class Real>
Levels levels_of(const SpectrumDrawing& drawing, const Real* bin) {
  const Index rows = drawing.colours * drawing.height;
  double sum = 0;
  double strongest = 0;
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column <= drawing.width / 2; ++column, bin += 2) {
      const double strength = magnitude(bin);
      sum += has_mirror(column, drawing.width) ? 2 * strength : strength;
      strongest = std::max(strongest, strength);
    }
  }
  if (strongest == 0) return {};
  const double knee = sum / static_cast<double>(rows * drawing.width) / kMeanOverKnee;
  // Rounded as each bin is, so that the strongest comes out white.
  return {knee, drawing.white / log_level(static_cast<Real>(strongest), static_cast<Real>(knee))};
}

template <class Real, class T>
void draw_colour(const SpectrumDrawing& drawing, Levels levels, const Real* bin, T* pixels) {
  const Index height = drawing.height;
  const Index width = drawing.width;
  const Index step = drawing.colours;
  const auto knee = static_cast<Real>(levels.knee);
  for (Index row = 0; row < height; ++row) {
    T* const own = pixels + wrap_around(height / 2 + row, height) * width * step;
    T* const mirror = pixels + wrap_around(height / 2 - row, height) * width * step;
    for (Index column = 0; column <= width / 2; ++column, bin += 2) {
      const double level = std::min(levels.gain * log_level(magnitude(bin), knee), drawing.white);
      const auto pixel = static_cast<T>(std::is_integral_v<T> ? level + 0.5 : level);
      // An even width has its highest frequency at the left edge.
      own[(2 * column == width ? 0 : width / 2 + column) * step] = pixel;
      if (has_mirror(column, width)) mirror[(width / 2 - column) * step] = pixel;
    }
  }
}

}  // namespace

FftProblem transform_for(const SpectrumDrawing& drawing, Precision precision) {
  const FftShape shape{.precision = precision,
                       .kind = FftKind::real,
                       .lengths = {drawing.colours, drawing.height, drawing.width},
                       .axes = {1, 2}};
  return {.shape = shape,
          .input = dense_layout(Storage::real, shape.lengths),
          .output = dense_layout(Storage::interleaved, spectrum_lengths(shape))};
}

template <class Real>
double load_signal(const SpectrumDrawing& drawing, const std::byte* pixels, std::span<Real> signal) {
  const Index count = drawing.height * drawing.width;
  return with_pixel_type(drawing.input_type, [&]<class T>(T) {
    const auto for_each_sample = [&](const auto& visit) {
      for (Index colour = 0; colour < drawing.colours; ++colour) {
        const T* const samples = reinterpret_cast<const T*>(pixels) + colour;
        for (Index i = 0; i < count; ++i) visit(colour * count + i, samples[i * drawing.input_channels]);
      }
    };
    // Floats are brought near 1, so that the squares of the bins neither overflow nor vanish.
    double largest = std::is_floating_point_v<T> ? 0 : 1;
    if (std::is_floating_point_v<T>)
      for_each_sample([&](Index, double sample) { largest = std::max(largest, std::abs(sample)); });
    const double unit = largest > 0 ? largest : 1;
    for_each_sample([&](Index i, double sample) { signal[i] = static_cast<Real>(sample / unit); });
    return largest;
  });
}

template <class Real>
void draw_spectrum(const SpectrumDrawing& drawing, std::span<const Real> half, std::byte* pixels) {
  const Levels levels = levels_of(drawing, half.data());
  const Index reals_a_colour = std::ssize(half) / drawing.colours;
  with_pixel_type(drawing.output_type, [&]<class T>(T) {
    for (Index colour = 0; colour < drawing.colours; ++colour)
      draw_colour(drawing, levels, &half[colour * reals_a_colour], reinterpret_cast<T*>(pixels) + colour);
  });
}

template double load_signal(const SpectrumDrawing&, const std::byte*, std::span<float>);
template double load_signal(const SpectrumDrawing&, const std::byte*, std::span<double>);
template void draw_spectrum(const SpectrumDrawing&, std::span<const float>, std::byte*);
template void draw_spectrum(const SpectrumDrawing&, std::span<const double>, std::byte*);

}  // namespace bandwright::internal
