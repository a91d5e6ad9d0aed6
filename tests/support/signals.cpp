#include "support/signals.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace bandwright::internal::testing {
namespace {

struct Product {
  Index input;
  Index delay;
  long double factor;
};

double norm_of(const double* values, Index count) {
  return std::sqrt(std::inner_product(values, values + count, values, 0.0));
}

std::vector<Product> products_of(const FirMatrix& matrix, std::size_t output) {
  std::vector<Product> products;
  for (const FirPath& path : matrix.paths) {
    if (path.output != output) continue;
    const Fir& taps = matrix.filters[path.filter];
    for (std::size_t k = 0; k < taps.size(); ++k) {
      if (taps[k] == 0) continue;
      products.push_back({static_cast<Index>(path.input), static_cast<Index>(path.delay + k),
                          static_cast<long double>(taps[k]) * path.gain});
    }
  }
  return products;
}

double scale_of(const FirMatrix& matrix, std::size_t output, const Signal& input) {
  double energy = 0;
  for (const FirPath& path : matrix.paths) {
    if (path.output != output) continue;
    const Fir& taps = matrix.filters[path.filter];
    energy += std::pow(path.gain * norm_of(taps.data(), std::ssize(taps)) *
                           norm_of(input.samples.data() + path.input * input.frames, input.frames),
                       2);
  }
  return std::sqrt(energy);
}

double error_of(const Signal& output, Index channel, const std::vector<Product>& products,
                const Signal& input) {
  constexpr Index kAffordableProducts = 20'000'000;
  constexpr Index kFewestFrames = 4096;
  constexpr Index kEndFrames = 40;
  const Index wanted = std::max(kFewestFrames, kAffordableProducts / (std::ssize(products) + 1));
  const Index step = output.frames / wanted | 1;  // Odd, so that it visits every lane.
  long double energy = 0;
  for (Index frame = 0; frame < output.frames; ++frame) {
    if (!std::isfinite(output.at(channel, frame))) return INFINITY;
    const bool at_an_end = frame < kEndFrames || frame >= output.frames - kEndFrames;
    if (!at_an_end && frame % step != 0) continue;
    long double exact = 0;
    for (const Product& product : products) {
      const Index source = frame - product.delay;
      if (source >= 0 && source < input.frames) exact += product.factor * input.at(product.input, source);
    }
    const long double error = output.at(channel, frame) - exact;
    energy += error * error * (at_an_end ? 1 : step);
  }
  return static_cast<double>(std::sqrt(energy));
}

}  // namespace

Signal noise(Index channels, Index frames, Precision precision, unsigned seed) {
  std::mt19937_64 random(seed);
  std::uniform_real_distribution<double> uniform(-0.999, 0.999);
  Signal signal{channels, frames};
  for (double& sample : signal.samples) {
    sample = precision == Precision::float32 ? static_cast<float>(uniform(random)) : uniform(random);
  }
  return signal;
}

Fir random_filter(Index taps, unsigned seed) {
  Fir filter = noise(1, taps, Precision::float64, seed + 1000).samples;
  for (double& tap : filter) tap *= std::sqrt(3.0 / static_cast<double>(taps));
  return filter;
}

Fir sparse_filter(Index taps, unsigned seed) {
  std::mt19937_64 random(seed);
  const Fir values = random_filter(40, seed);
  Fir filter(taps);
  for (const double value : values) filter[random() % taps] = value;
  filter.front() = 0.25;
  filter.back() = -0.125;
  return filter;
}

::testing::AssertionResult is_convolution(const Signal& output, const FirMatrix& matrix, const Signal& input,
                                          Precision precision) {
  const double bound = precision == Precision::float32 ? 6e-7 : 2e-15;
  for (std::size_t channel = 0; channel < matrix.outputs; ++channel) {
    const double error = error_of(output, static_cast<Index>(channel), products_of(matrix, channel), input);
    const double scale = scale_of(matrix, channel, input);
    if (error > bound * scale) {
      return ::testing::AssertionFailure()
             << "output " << channel << " has a relative error of " << error / scale;
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace bandwright::internal::testing
