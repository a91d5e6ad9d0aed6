#include "bandwright/fft.h"

#include <algorithm>

#include "api/guarded.h"
#include "fft/transformer.h"
#include "plan/factors.h"

namespace bandwright {

template <class T>
Fft<T>::Fft(const Device& device, const FftOptions& options)
    : body_(internal::guarded([&] {
        const Precision precision = std::is_same_v<T, float> ? Precision::float32 : Precision::float64;
        return std::make_shared<internal::Transformer>(
            device.body_, internal::checked_shape(options, precision), options.cuda_stream);
      })) {}

template <class T>
void Fft<T>::forward(const internal::FftArray<const T>& input, const internal::FftArray<T>& output) const {
  run(false, input, output);
}

template <class T>
void Fft<T>::inverse(const internal::FftArray<const T>& input, const internal::FftArray<T>& output) const {
  run(true, input, output);
}

template <class T>
void Fft<T>::run(bool inverse, const internal::FftArray<const T>& input,
                 const internal::FftArray<T>& output) const {
  using internal::Storage;
  const auto array_of = [](const auto& array) {
    const Storage separate = array.imaginary_ != nullptr ? Storage::split : Storage::real;
    return internal::CallerArray{.data = internal::host_memory(array.data_).handle,
                                 .imaginary = internal::host_memory(array.imaginary_).handle,
                                 .storage = array.is_interleaved_ ? Storage::interleaved : separate,
                                 .on_device = array.location_ == Location::device,
                                 .shape = array.shape_,
                                 .strides = array.strides_};
  };
  internal::guarded([&] { body_->run(inverse, array_of(input), array_of(output)); });
}

template class Fft<float>;
template class Fft<double>;

std::size_t next_fast_len(std::size_t length) {
  constexpr std::size_t kLongest = std::size_t{1} << 60;
  if (length > kLongest)
    internal::fail(ErrorCode::invalid_argument, "a length of {} is beyond any transform", length);
  return internal::quick_length(std::max<internal::Index>(1, static_cast<internal::Index>(length)));
}

}  // namespace bandwright
