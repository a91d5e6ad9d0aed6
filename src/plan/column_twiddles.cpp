#include "plan/column_twiddles.h"

#include "plan/roots.h"

namespace bandwright::internal {
namespace {

// Up to this many twiddles, reading a whole table from cache is quicker than a product.
constexpr Index kWholeTable = 1024;
// The fine table is read again for each coarse row, so it is kept the smaller of the two.
constexpr Index kCoarseRowsPerFineColumn = 64;

}  // namespace

ColumnTwiddles make_column_twiddles(Index points, Index columns, Index abreast) {
  if (columns == 0) return {};
  const Index length = points * columns;
  Index fine = length <= kWholeTable ? round_up(columns, abreast) : abreast;
  while (columns / fine > kCoarseRowsPerFineColumn * fine) fine *= 2;

  ColumnTwiddles twiddles{.fine_columns = fine};
  for (Index point = 0; point < points; ++point) {
    for (Index low = 0; low < fine; ++low) twiddles.fine.push_back(root_of_unity(-point * low, length));
  }
  if (columns <= fine) return twiddles;
  for (Index column = 0; column < columns; column += fine) {
    for (Index point = 0; point < points; ++point)
      twiddles.coarse.push_back(root_of_unity(-point * column, length));
  }
  return twiddles;
}

}  // namespace bandwright::internal
