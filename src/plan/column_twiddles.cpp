#include "plan/column_twiddles.h"

#include "plan/roots.h"

namespace bandwright::internal {
namespace {

// Up to this many twiddles, reading a whole table from cache is quicker than a product.
constexpr Index kWholeTable = 1024;
// The fine table is read again for each coarse row, so it is kept the smaller of the two.
constexpr Index kCoarseRowsPerFineColumn = 64;

/// As if every point lay `quarters` / 4 further on.
ColumnTwiddles make_tables(Index points, Index columns, Index abreast, Index quarters) {
  const Index length = points * columns;
  Index fine = length <= kWholeTable ? round_up(columns, abreast) : abreast;
  while (columns / fine > kCoarseRowsPerFineColumn * fine) fine *= 2;

  const auto twiddle = [&](Index point, Index column) {
    return root_of_unity(-(4 * point + quarters) * column, 4 * length);
  };
  ColumnTwiddles twiddles{.fine_columns = fine};
  for (Index point = 0; point < points; ++point) {
    for (Index low = 0; low < fine; ++low) twiddles.fine.push_back(twiddle(point, low));
  }
  if (columns <= fine) return twiddles;
  for (Index column = 0; column < columns; column += fine) {
    for (Index point = 0; point < points; ++point) twiddles.coarse.push_back(twiddle(point, column));
  }
  return twiddles;
}

}  // namespace

ColumnTwiddles make_column_twiddles(Index points, Index columns, Index abreast) {
  return columns == 0 ? ColumnTwiddles{} : make_tables(points, columns, abreast, 0);
}

ColumnTwiddles make_column_twiddles(const ColumnPass& pass, Index abreast) {
  return make_tables(pass.points, pass.columns, abreast, pass.points - 1);
}

}  // namespace bandwright::internal
