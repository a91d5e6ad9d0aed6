#include "reference_dft.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace bandwright::cli {
namespace {

using std::size_t;

/// Without the care for infinities that makes the operator slow.
template <class Real>
std::complex<Real> times(std::complex<Real> a, std::complex<Real> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// The low `bits` bits of `value`, backwards.
size_t reversed(std::uint64_t value, int bits) {
  value = (value & 0x5555555555555555) << 1 | (value >> 1 & 0x5555555555555555);
  value = (value & 0x3333333333333333) << 2 | (value >> 2 & 0x3333333333333333);
  value = (value & 0x0F0F0F0F0F0F0F0F) << 4 | (value >> 4 & 0x0F0F0F0F0F0F0F0F);
  return bits == 0 ? 0 : __builtin_bswap64(value) >> (64 - bits);
}

/// exp(-2 pi i k / n) for k < n, as one product of entries from two tables of about sqrt(n).
template <class Real>
class Roots {
 public:
  explicit Roots(size_t n) : fine_bits_(static_cast<int>(std::bit_width(n)) / 2) {
    const size_t step = size_t{1} << fine_bits_;
    const auto root = [n](size_t k) {
      return std::complex<Real>(std::polar(1.0L, -2 * std::numbers::pi_v<long double> * k / n));
    };
    for (size_t k = 0; k < step; ++k) fine_.push_back(root(k));
    for (size_t k = 0; k < n; k += step) coarse_.push_back(root(k));
  }

  std::complex<Real> operator[](size_t k) const {
    return times(coarse_[k >> fine_bits_], fine_[k & (fine_.size() - 1)]);
  }

 private:
  int fine_bits_;
  std::vector<std::complex<Real>> fine_;
  std::vector<std::complex<Real>> coarse_;
};

/// A DFT evaluates the polynomial x(z) at the roots of z^n - 1. A remainder modulo z^2m - s^2, whose halves
/// are `low` and `high`, splits into low + s high modulo z^m - s, and low - s high modulo z^m + s. Splitting
/// down to single numbers leaves the spectrum in bit-reversed order; going depth first keeps it in cache.
template <class Real>
class Radix2 {
  using Complex = std::complex<Real>;

 public:
  explicit Radix2(size_t length) : bits_(std::countr_zero(length)), roots_(length) {}

  void operator()(std::span<Complex> line) const {
    if (line.size() == 1) return;
    split(line.data(), line.size() / 2, 0);
    unscramble(line);
  }

 private:
  /// `block` counts the remainders of this size from the left.
  void split(Complex* low, size_t half, size_t block) const {
    const Complex s = roots_[reversed(block, bits_ - 1)];
    Complex* high = low + half;
    for (size_t i = 0; i < half; ++i) {
      const Complex product = times(s, high[i]);
      high[i] = low[i] - product;
      low[i] += product;
    }
    if (half == 1) return;
    split(low, half / 2, 2 * block);
    split(high, half / 2, 2 * block + 1);
  }

  /// An index is (top, middle, bottom). With the middle fixed, both sides of the swaps use whole cache lines.
  void unscramble(std::span<Complex> line) const {
    const int edge_bits = std::min(3, bits_ / 2);
    const size_t edge = size_t{1} << edge_bits;
    const size_t top_step = line.size() / edge;
    for (size_t middle = 0; middle < top_step; middle += edge) {
      for (size_t first = middle; first < line.size(); first += top_step) {
        for (size_t i = first; i < first + edge; ++i) {
          if (const size_t mirror = reversed(i, bits_); i < mirror) std::swap(line[i], line[mirror]);
        }
      }
    }
  }

  int bits_;
  Roots<Real> roots_;
};

size_t padded_length(size_t length) { return std::bit_ceil(2 * length - 1); }

/// With the chirp c[m] = exp(-i pi m^2 / n), 2 k m = k^2 + m^2 - (k - m)^2 makes the DFT a convolution:
/// X = c ((c x) * conj(c)).
template <class Real>
class Bluestein {
  using Complex = std::complex<Real>;

 public:
  explicit Bluestein(size_t length)
      : transform_(padded_length(length)),
        chirp_(length),
        filter_(padded_length(length)),
        work_(filter_.size()) {
    const Roots<Real> roots(2 * length);
    size_t square = 0;  // Modulo 2 n, which keeps the angle exact.
    for (size_t m = 0; m < length; ++m) {
      chirp_[m] = roots[square];
      square = (square + 2 * m + 1) % (2 * length);
      filter_[m] = filter_[m == 0 ? 0 : filter_.size() - m] =
          conj(chirp_[m]) / static_cast<Real>(filter_.size());
    }
    transform_(filter_);
  }

  void operator()(std::span<Complex> line) {
    std::fill(std::ranges::transform(line, chirp_, work_.begin(), times<Real>).out, work_.end(), Complex{});
    transform_(work_);
    // An inverse is a forward transform between two conjugations.
    for (size_t k = 0; k < work_.size(); ++k) work_[k] = conj(times(work_[k], filter_[k]));
    transform_(work_);
    for (size_t k = 0; k < line.size(); ++k) line[k] = times(conj(work_[k]), chirp_[k]);
  }

 private:
  Radix2<Real> transform_;
  std::vector<Complex> chirp_;
  std::vector<Complex> filter_;
  std::vector<Complex> work_;
};

}  // namespace

template <class Real>
void reference_dft(std::span<std::complex<Real>> lines, size_t length) {
  const auto each_line = [&](auto&& transform) {
    for (size_t first = 0; first < lines.size(); first += length) transform(lines.subspan(first, length));
  };
  if (std::has_single_bit(length)) {
    each_line(Radix2<Real>(length));
  } else {
    each_line(Bluestein<Real>(length));
  }
}

template void reference_dft(std::span<std::complex<double>>, size_t);
template void reference_dft(std::span<std::complex<long double>>, size_t);

size_t reference_dft_scratch(size_t length) {
  return std::has_single_bit(length) ? 0 : length + 2 * padded_length(length);
}

}  // namespace bandwright::cli
