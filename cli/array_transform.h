// What NumPy's rules make of an array and the options of `fft`.
#pragma once

#include "fft/problem.h"
#include "fft_options.h"
#include "files/npy_file.h"

namespace bandwright::cli {

/// Both arrays keep the file's order, so Fortran's needs no transposing.
struct ArrayTransform {
  internal::NpyHeader input;  ///< As the device takes it: converted, and cropped or padded.
  internal::NpyHeader output;
  int resized_axis = 0;
  internal::FftProblem problem;
};

/// Throws, naming the file, if the options do not fit its array.
ArrayTransform plan_array_transform(const FftArguments& arguments, const internal::NpyReader& file);

/// Reads the whole file into `values`, as `transform.input` describes them.
template <class Real>
void read_input(internal::NpyReader& file, const ArrayTransform& transform, std::span<Real> values);

}  // namespace bandwright::cli
