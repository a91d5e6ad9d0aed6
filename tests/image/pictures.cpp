#include "image/pictures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <span>

namespace bandwright::internal::testing {
namespace {

constexpr Index kPooledValues = 4096;

std::vector<double> random_taps(Index height, Index width) {
  const double largest = std::sqrt(3.0 / (height * width));
  return noise_between(-largest, largest, {height, width}, PixelType::f64, 100 * height + width).values;
}

template <class Enumeration>
const char* name_among(std::initializer_list<const char*> names, Enumeration value) {
  return std::data(names)[static_cast<std::size_t>(value)];
}

std::string text_of(const Sobel& sobel) {
  return fmt::format("Sobel {} x {}", name_among({"l1", "l2"}, sobel.norm), sobel.scale);
}

std::string text_of(const Deblur& deblur) {
  return fmt::format("{} with a PSF of {}x{}x{}",
                     name_among({"Richardson-Lucy", "Wiener"}, deblur.options.method), deblur.psf.depth,
                     deblur.psf.height, deblur.psf.width);
}

std::string text_of(const Gains& gains) {
  std::vector<std::string> factors;
  factors.reserve(gains.bands.size() + gains.blurs.size() + 1);
  for (const Band& band : gains.bands) {
    factors.push_back(fmt::format("{} {} {} {} of order {}",
                                  name_among({"butterworth", "gaussian", "ideal"}, band.options.shape),
                                  name_among({"lowpass", "highpass", "bandpass", "bandstop"}, band.kind),
                                  band.cutoff, band.other_cutoff, band.options.order));
  }
  for (const double sigma : gains.blurs) factors.push_back(fmt::format("blur {}", sigma));
  if (const auto& taps = gains.kernel) {
    const bool is_symmetric = std::equal(taps->values.begin(), taps->values.end(), taps->values.rbegin());
    factors.push_back(
        fmt::format("{} kernel {}x{}", is_symmetric ? "symmetric" : "uneven", taps->height, taps->width));
  }
  return fmt::format("[{}]", fmt::join(factors, " * "));
}

std::string text_of(const ImageOptions& options) {
  std::string text = fmt::format(
      "edge {}, tone {}",
      options.edge ? name_among({"reflect", "mirror", "nearest", "wrap", "zero"}, *options.edge) : "default",
      name_among({"automatic", "as_is", "mean", "magnitude"}, options.tone));
  if (options.normalize) text += ", normalized";
  if (options.maximum) text += fmt::format(", maximum {}", *options.maximum);
  if (options.precision) text += *options.precision == Precision::float32 ? ", single" : ", double";
  return text;
}

}  // namespace

void PrintTo(const Picture& picture, std::ostream* stream) {
  const std::span first(picture.values.data(), std::min<std::size_t>(picture.values.size(), 32));
  *stream << fmt::format("{}, beginning {}", fmt::join(picture.lengths, "x"), fmt::join(first, " "));
}

ImageProblem problem_of(const DenseImage& dense) {
  std::vector<Index> strides(dense.lengths.size(), 1);
  for (std::size_t axis = strides.size() - 1; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * dense.lengths[axis];
  return {dense.operation,         dense.options,  dense.lengths, {dense.input, strides},
          {dense.output, strides}, dense.in_place, false,         dense.is_volume};
}

DenseImage volume(DenseImage dense) {
  dense.is_volume = true;
  return dense;
}

DenseImage pooled(DenseImage dense) {
  const Index planes = divide_up(kPooledValues, product_of(dense.lengths));
  if (dense.lengths.size() == 2 && planes > 1) dense.lengths.insert(dense.lengths.begin(), planes);
  return dense;
}

Gains lowpass(double cutoff, const MaskOptions& options) {
  return band_gains({.kind = Band::Kind::lowpass, .cutoff = cutoff, .options = options});
}

Gains highpass(double cutoff, const MaskOptions& options) {
  return band_gains({.kind = Band::Kind::highpass, .cutoff = cutoff, .options = options});
}

Gains uneven_kernel(Index height, Index width) {
  return kernel_gains({height, width}, random_taps(height, width));
}

Gains symmetric_kernel(Index height, Index width) {
  std::vector<double> taps = random_taps(height, width);
  for (Index y = 0; y < height; ++y) {
    for (Index x = 0; x < width; ++x)
      taps[y * width + x] = taps[std::min(y, height - 1 - y) * width + std::min(x, width - 1 - x)];
  }
  return kernel_gains({height, width}, taps);
}

Deblur uneven_deblur(const std::vector<Index>& psf_shape, const DeconvolutionOptions& options) {
  return deconvolution_of(psf_shape, noise_between(0.1, 1, psf_shape, PixelType::f64).values, options);
}

Picture noise_between(double lowest, double highest, const std::vector<Index>& lengths, PixelType type,
                      unsigned seed) {
  std::mt19937_64 random(seed);
  std::uniform_real_distribution<double> uniform(lowest, is_float(type) ? highest : highest + 1);
  Picture picture{lengths};
  for (double& value : picture.values) {
    value = uniform(random);
    if (type == PixelType::f32) value = static_cast<float>(value);
    if (!is_float(type)) value = std::min(std::floor(value), highest);
  }
  return picture;
}

Picture random_picture(const ImageProblem& problem, unsigned seed) {
  const PixelType from = problem.input.type, to = problem.output.type;
  if (is_float(from) && is_float(to)) return noise_between(-100, 100, problem.lengths, from, seed);
  return noise_between(std::max(lowest_of(from), lowest_of(to)), std::min(highest_of(from), highest_of(to)),
                       problem.lengths, from, seed);
}

Picture wave(Index height, Index width, Index u, Index v) {
  Picture picture{{height, width}};
  for (Index y = 0; y < height; ++y) {
    for (Index x = 0; x < width; ++x) {
      const Exact phase =
          times(turn(-u * x * height - v * y * width, height * width), std::polar(1.0L, 1.0L));
      picture.values[y * width + x] = static_cast<float>(phase.real());
    }
  }
  return picture;
}

double relative_error(const Picture& actual, const Picture& expected) {
  double error = 0, energy = 0;
  for (std::size_t i = 0; i < expected.values.size(); ++i) {
    error += std::pow(actual.values.at(i) - expected.values[i], 2);
    energy += std::pow(expected.values[i], 2);
  }
  return std::sqrt(error / energy);
}

std::string text_of(const ImageProblem& problem) {
  return fmt::format("{} of {}, {}, from {} at strides {} to {} at {}{}{}",
                     std::visit([](const auto& operation) { return text_of(operation); }, problem.operation),
                     fmt::join(problem.lengths, "x"), text_of(problem.options), name_of(problem.input.type),
                     problem.input.strides, name_of(problem.output.type), problem.output.strides,
                     problem.in_place ? ", in place" : "", problem.is_volume ? ", as volumes" : "");
}

}  // namespace bandwright::internal::testing
