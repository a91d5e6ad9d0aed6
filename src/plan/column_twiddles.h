#pragma once

#include <complex>
#include <vector>

#include "core/integers.h"
#include "plan/pass.h"

namespace bandwright::internal {

/// A TransformPass's or a ColumnPass's twiddles. That of point p in column c = high fine_columns + low is
/// fine[p fine_columns + low] times, unless there are none, coarse[high points + p].
struct ColumnTwiddles {
  Index fine_columns = 1;
  std::vector<std::complex<double>> fine;
  std::vector<std::complex<double>> coarse;
};

/// `fine_columns` will be a multiple of `abreast`, a power of two. With no columns, there are no tables.
ColumnTwiddles make_column_twiddles(Index points, Index columns, Index abreast);
ColumnTwiddles make_column_twiddles(const ColumnPass& pass, Index abreast);

}  // namespace bandwright::internal
