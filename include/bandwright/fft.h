#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "bandwright/device.h"
#include "bandwright/view.h"

namespace bandwright {

namespace internal {
class Transformer;
}

enum class FftKind {
  complex,  ///< Complex to complex: X[k] = sum of x[n] exp(-2 pi i k n / N).
  real,     ///< Forward, reals to the N / 2 + 1 first frequencies along the last of the axes; inverse, back.
  dct2,     ///< Real to real: X[k] = 2 sum of x[n] cos(pi k (2 n + 1) / 2 N).
  dct3,     ///< Real to real: X[k] = x[0] + 2 sum from n = 1 of x[n] cos(pi n (2 k + 1) / 2 N).
};

/// Which direction is scaled, as in NumPy and SciPy. `ortho` makes both orthonormal.
enum class FftNorm { backward, ortho, forward };

struct FftOptions {
  /// Of the whole array, batch axes included. For a real transform, of the real array.
  std::vector<std::size_t> shape;
  /// The axes to transform, with negative ones counted from the end. Empty is all of them.
  std::vector<int> axes = {};  // NOLINT(readability-redundant-member-init): spares callers a warning.
  FftKind kind = FftKind::complex;
  FftNorm norm = FftNorm::backward;
  /// As in ConvolverOptions.
  std::optional<void*> cuda_stream = std::nullopt;
};

/// Complex numbers whose parts lie in two arrays of the same shape, strides and location.
template <class T>
struct Split {
  View<T> real;
  View<T> imaginary;
};

template <class T>
Split(View<T>, View<T>) -> Split<T>;

template <class T>
class Fft;

namespace internal {

/// What a transform's arguments convert to. It refers to them, so it is not for callers to name.
template <class T>
class FftArray {
  template <class U>
  static constexpr bool kIsReal = std::is_same_v<U, T> || std::is_same_v<const U, T>;
  template <class U>
  static constexpr bool kIsComplex =
      std::is_same_v<U, std::complex<std::remove_const_t<T>>> ||
      (std::is_const_v<T> && std::is_same_v<U, const std::complex<std::remove_const_t<T>>>);

 public:
  // NOLINTBEGIN(google-explicit-constructor): converting is this type's whole purpose.
  template <class U>
    requires(kIsReal<U> || kIsComplex<U>)
  FftArray(const View<U>& view)
      : data_(reinterpret_cast<T*>(view.data())),
        is_interleaved_(kIsComplex<U>),
        shape_(view.shape()),
        strides_(view.strides()),
        location_(view.location()) {}

  template <class U>
    requires(kIsReal<U>)
  FftArray(const Split<U>& parts) : FftArray(parts.real) {
    imaginary_ = parts.imaginary.data();
    if (imaginary_ == nullptr) throw Error(ErrorCode::invalid_argument, "the imaginary array has no memory");
    if (!std::ranges::equal(shape_, parts.imaginary.shape()) ||
        !std::ranges::equal(strides_, parts.imaginary.strides()) || location_ != parts.imaginary.location()) {
      throw Error(ErrorCode::invalid_argument,
                  "the real and imaginary arrays differ in shape, strides or location");
    }
  }
  // NOLINTEND(google-explicit-constructor)

 private:
  template <class>
  friend class bandwright::Fft;

  T* data_;
  T* imaginary_ = nullptr;
  bool is_interleaved_;
  std::span<const std::size_t> shape_;
  std::span<const std::ptrdiff_t> strides_;
  Location location_;
};

}  // namespace internal

/// A transform of any lengths, in `float` or `double`. It is cheap to make and to copy, needs no measuring,
/// and any number of threads may use one at once. Each array is a View of reals, a View of
/// `std::complex<T>` or a Split, with any strides. The first call on a new layout plans it and compiles its
/// kernels.
///
/// The input is left intact unless it is the output too. In place, both begin together and have the same
/// strides. For a real transform that means the same in bytes, but for a stride of 1 along the real axis in
/// both, and the spectrum is interleaved. Other overlaps are errors.
template <class T>
class Fft {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>);

 public:
  Fft(const Device& device, const FftOptions& options);
  // Moving copies, so that no Fft is ever empty.
  Fft(const Fft&) = default;
  Fft& operator=(const Fft&) = default;
  ~Fft() = default;

  void forward(const internal::FftArray<const T>& input, const internal::FftArray<T>& output) const;
  /// For a real transform, the imaginary parts that a real signal's spectrum cannot have are ignored.
  void inverse(const internal::FftArray<const T>& input, const internal::FftArray<T>& output) const;

 private:
  void run(bool inverse, const internal::FftArray<const T>& input, const internal::FftArray<T>& output) const;

  std::shared_ptr<internal::Transformer> body_;
};

extern template class Fft<float>;
extern template class Fft<double>;

/// The least length from `length` on that has no prime factor above 7. Those are the quickest to transform.
[[nodiscard]] std::size_t next_fast_len(std::size_t length);

}  // namespace bandwright
