#include "device/cpu/transform_tables.h"

#include <utility>

#include "plan/roots.h"

namespace bandwright::internal {
namespace {

// Eights while the data is still out of the first cache, and at most two fours to finish.
int next_radix(Index vectors) { return vectors == 4 || vectors == 16 ? 4 : 8; }

}  // namespace

TransformTables make_transform_tables(Index points, Index lanes) {
  TransformTables tables;
  const Index turn = 4 * points;
  std::vector<Index> angles = {points};  // Of each node's c, as a fraction of `turn`.

  for (Index vectors = points / lanes; vectors > 1;) {
    const int radix = next_radix(vectors);
    vectors /= radix;
    tables.stages.push_back({radix, vectors, std::ssize(tables.stage_factors)});
    std::vector<Index> children;
    for (const Index angle : angles) {
      for (int power = 1; power < radix; ++power) {
        const std::complex<double> w = root_of_unity(angle / radix * power, turn);
        tables.stage_factors.insert(tables.stage_factors.end(), {w.real(), w.imag()});
      }
      for (int k = 0; k < radix; ++k) children.push_back((angle - k * turn) / radix);
    }
    angles = std::move(children);
  }

  tables.leaf_factors.resize(2 * angles.size() * (lanes - 1));
  double* row = tables.leaf_factors.data();
  for (Index square = 0; square < std::ssize(angles); square += lanes) {
    for (Index power = 1; power < lanes; ++power, row += 2 * lanes) {
      for (Index lane = 0; lane < lanes; ++lane) {
        const std::complex<double> w = root_of_unity(angles[square + lane] / lanes * power, turn);
        row[lane] = w.real();
        row[lanes + lane] = w.imag();
      }
    }
  }
  return tables;
}

}  // namespace bandwright::internal
