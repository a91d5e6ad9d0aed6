#include "array_transform.h"

#include <algorithm>

#include "concerning.h"
#include "core/fail.h"
#include "core/sample_format.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

Precision precision_for(NumberType type) {
  return type.is_floating() && type.part_bytes() <= 4 ? Precision::float32 : Precision::float64;
}

FftKind kind_for(const FftArguments& arguments, NumberType type) {
  if (type.is_complex() && arguments.dct) {
    fail(kInvalid, "holds {}, but --dct takes real numbers; save the two parts separately", name_of(type));
  }
  if (type.is_complex() && arguments.real && !arguments.inverse) {
    fail(kInvalid, "holds {}, but --real takes real numbers; leave it out, or add --inverse for a spectrum",
         name_of(type));
  }
  return arguments.dct.value_or(arguments.real ? FftKind::real : FftKind::complex);
}

/// The length of the signal along the last of the axes, where the file has `stored` elements.
Index signal_length(const FftArguments& arguments, Index stored) {
  if (arguments.size) return *arguments.size;
  if (!arguments.real || !arguments.inverse || stored == 0) return stored;
  if (stored == 1) fail(kInvalid, "one frequency gives a default length of 0; give --size");
  return 2 * (stored - 1);
}

ArrayLayout layout_of(const NpyHeader& array) {
  return {array.type.is_complex() ? Storage::interleaved : Storage::real, array.strides()};
}

ArrayTransform plan(const FftArguments& arguments, const NpyHeader& stored) {
  if (stored.shape.empty()) fail(kInvalid, "holds a single number, which has no axis to transform");
  FftOptions options{.shape = {stored.shape.begin(), stored.shape.end()},
                     .axes = arguments.axes,
                     .kind = kind_for(arguments, stored.type),
                     .norm = arguments.norm};
  // An axis out of range is refused by `checked_shape`.
  const Index rank = std::ssize(stored.shape);
  const auto axis = static_cast<int>(wrap_around(arguments.axes.back(), rank));
  if (-rank <= arguments.axes.back() && arguments.axes.back() < rank) {
    options.shape[axis] = signal_length(arguments, stored.shape[axis]);
  }
  const FftShape shape =
      checked_shape(options, arguments.common.precision.value_or(precision_for(stored.type)));

  const NumberType real{NumberType::Kind::real, bytes_of(shape.precision)};
  const NumberType complex{NumberType::Kind::complex, 2 * real.bytes};
  const NpyHeader signal{shape.kind == FftKind::complex ? complex : real, shape.lengths,
                         stored.fortran_order};
  const NpyHeader spectrum{arguments.dct ? real : complex, spectrum_lengths(shape), stored.fortran_order};
  const NpyHeader& input = arguments.inverse ? spectrum : signal;
  const NpyHeader& output = arguments.inverse ? signal : spectrum;
  return {.input = input,
          .output = output,
          .resized_axis = axis,
          .problem = {.shape = shape,
                      .inverse = arguments.inverse,
                      .input = layout_of(input),
                      .output = layout_of(output),
                      .in_place = input == output}};
}

}  // namespace

ArrayTransform plan_array_transform(const FftArguments& arguments, const NpyReader& file) {
  return concerning(file.name(), [&] { return plan(arguments, file.header()); });
}

template <class Real>
void read_input(NpyReader& file, const ArrayTransform& transform, std::span<Real> values) {
  const int parts = transform.input.type.parts();
  if (file.header().shape == transform.input.shape) {
    file.read(values, parts);
    return;
  }
  // In either order, the array is a row of slabs, each of which spans the axis and those that vary faster.
  const Index stride = transform.problem.input.strides[transform.resized_axis];
  const Index stored = file.header().shape[transform.resized_axis] * stride;
  const Index wanted = transform.input.shape[transform.resized_axis] * stride;
  const Index kept = std::min(stored, wanted);
  for (; !values.empty(); values = values.subspan(wanted * parts)) {
    file.read(values.first(kept * parts), parts);
    file.skip(stored - kept);
    std::ranges::fill(values.subspan(kept * parts, (wanted - kept) * parts), Real{0});
  }
}

template void read_input(NpyReader&, const ArrayTransform&, std::span<float>);
template void read_input(NpyReader&, const ArrayTransform&, std::span<double>);

}  // namespace bandwright::cli
