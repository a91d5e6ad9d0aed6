#include "fft/exact_dft.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace bandwright::internal::testing {
namespace {

constexpr Index kLongestDirect = 24;

std::vector<Exact> first_roots(Index count, Index period) {
  std::vector<Exact> roots(count);
  for (Index k = 0; k < count; ++k) roots[k] = turn(k, period);
  return roots;
}

void reverse_bits(std::span<Exact> line) {
  for (std::size_t i = 1, reversed = 0; i < line.size(); ++i) {
    std::size_t bit = line.size() / 2;
    for (; (reversed & bit) != 0; bit /= 2) reversed ^= bit;
    reversed |= bit;
    if (i < reversed) std::swap(line[i], line[reversed]);
  }
}

}  // namespace

Exact turn(Index numerator, Index denominator) {
  // Whole quarter turns are exact, and leave a small angle.
  const Index reduced = 4 * wrap_around(numerator, denominator);
  const Index quarters = (reduced + denominator / 2) / denominator;
  Exact root = std::polar(
      1.0L, std::numbers::pi_v<long double> / 2 * (quarters * denominator - reduced) / denominator);
  for (Index i = 0; i < quarters; ++i) root = {root.imag(), -root.real()};
  return root;
}

ExactDft::ExactDft(Index points, Index period) : is_short_(points <= kLongestDirect) {
  if (is_short_) {
    roots_ = first_roots(period, period);
    return;
  }
  if (points == period && std::has_single_bit<std::size_t>(points)) {
    roots_ = first_roots(points / 2, points);
    return;
  }
  // k n = (k^2 + n^2 - (k - n)^2) / 2
  const auto padded = static_cast<Index>(std::bit_ceil<std::size_t>(2 * points - 1));
  roots_ = first_roots(padded / 2, padded);
  filter_.resize(padded);
  for (Index n = 0; n < points; ++n) {
    chirp_.push_back(turn(n * n, 2 * period));
    filter_[n] = filter_[(padded - n) % padded] = std::conj(chirp_[n]) / static_cast<long double>(padded);
  }
  to_reversed_order(filter_);
}

void ExactDft::operator()(std::span<Exact> line) {
  if (is_short_) {
    sum_directly(line);
  } else if (chirp_.empty()) {
    to_reversed_order(line);
    reverse_bits(line);
  } else {
    convolve_with_chirp(line);
  }
}

void ExactDft::sum_directly(std::span<Exact> line) {
  work_.assign(line.begin(), line.end());
  for (std::size_t k = 0; k < line.size(); ++k) {
    Exact sum = 0;
    for (std::size_t n = 0; n < line.size(); ++n) sum += times(work_[n], roots_[k * n % roots_.size()]);
    line[k] = sum;
  }
}

void ExactDft::convolve_with_chirp(std::span<Exact> line) {
  work_.assign(filter_.size(), 0);
  std::ranges::transform(line, chirp_, work_.begin(), times);
  to_reversed_order(work_);
  std::ranges::transform(work_, filter_, work_.begin(), times);
  from_reversed_order(work_);
  std::ranges::transform(work_, chirp_, line.begin(), times);
}

// Forward, by decimation in frequency.
void ExactDft::to_reversed_order(std::span<Exact> line) const {
  const std::size_t half = line.size() / 2;
  const std::size_t step = roots_.size() / half;
  for (std::size_t k = 0; k < half; ++k) {
    const Exact difference = line[k] - line[k + half];
    line[k] += line[k + half];
    line[k + half] = times(difference, roots_[k * step]);
  }
  if (half == 1) return;
  to_reversed_order(line.first(half));
  to_reversed_order(line.last(half));
}

// The unscaled inverse of that.
void ExactDft::from_reversed_order(std::span<Exact> line) const {
  const std::size_t half = line.size() / 2;
  const std::size_t step = roots_.size() / half;
  if (half > 1) {
    from_reversed_order(line.first(half));
    from_reversed_order(line.last(half));
  }
  for (std::size_t k = 0; k < half; ++k) {
    const Exact odd = times(line[k + half], std::conj(roots_[k * step]));
    line[k + half] = line[k] - odd;
    line[k] += odd;
  }
}

// Shifting bin `first` to 0 and folding the signal onto `count` points keeps just those bins.
template <class T>
std::vector<Exact> exact_bins(std::span<const std::complex<T>> signal, Index first, Index count) {
  const Index length = std::ssize(signal);
  std::vector<Exact> bins(count);
  for (Index start = 0; start < length; start += count) {
    const Exact shift = turn(first * start, length);
    for (Index n = 0; n < count; ++n) bins[n] += times(signal[start + n], shift);
  }
  if (first != 0) {
    for (Index n = 0; n < count; ++n) bins[n] = times(bins[n], turn(first * n, length));
  }
  ExactDft(count, count)(bins);
  return bins;
}

template std::vector<Exact> exact_bins(std::span<const std::complex<float>>, Index, Index);
template std::vector<Exact> exact_bins(std::span<const std::complex<double>>, Index, Index);

}  // namespace bandwright::internal::testing
