#include "device/cpu/transform_tables.h"

#include <utility>

#include "plan/roots.h"

namespace bandwright::internal {
namespace {

/// Adds the stages, and returns the angle of each row's c. Angles are fractions of `turn`.
std::vector<Index> add_stages(TransformTables& tables, const std::vector<int>& radices, Index rows,
                              Index root, Index turn) {
  std::vector<Index> angles = {root};
  for (const int radix : radices) {
    rows /= radix;
    tables.stages.push_back({radix, rows, std::ssize(tables.stage_factors)});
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
  return angles;
}

/// Powers of two go first and last, where a stage also moves the points to or from memory.
std::vector<int> line_radices(Index points, int widest_radix) {
  std::vector<int> odd;
  for (const int radix : {13, 11, 9, 7, 5, 3}) {
    for (; points % radix == 0; points /= radix) odd.push_back(radix);
  }
  std::vector<int> radices;
  Index bits = exact_log2(points);
  // The parts of a longer node lie whole pages apart, and the first cache has too few ways for sixteen such.
  for (; bits > 8; bits -= 3) radices.push_back(8);
  for (Index stages = divide_up(bits, exact_log2(widest_radix)); stages > 0; --stages) {
    radices.push_back(1 << divide_up(bits, stages));
    bits -= divide_up(bits, stages);
  }
  radices.insert(radices.begin() + (radices.empty() ? 0 : 1), odd.begin(), odd.end());
  return radices;
}

/// Eights while the data is still out of the first cache, and at most two fours to finish.
std::vector<int> folded_radices(Index parts) {
  std::vector<int> radices;
  for (; parts > 1; parts /= radices.back()) radices.push_back(parts == 4 || parts == 16 ? 4 : 8);
  return radices;
}

}  // namespace

TransformTables make_folded_tables(Index points, Index lanes) {
  TransformTables tables;
  const Index turn = 4 * points;
  const Index rows = points / lanes;
  const std::vector<Index> angles = add_stages(tables, folded_radices(rows), rows, turn / 4, turn);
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

TransformTables make_column_tables(Index points, Index vectors) {
  TransformTables tables;
  for (const Index angle : add_stages(tables, folded_radices(points), points * vectors, points, 4 * points)) {
    tables.frequencies.push_back(static_cast<int>((1 - angle) / 4));
  }
  return tables;
}

TransformTables make_line_tables(Index points, int widest_radix) {
  TransformTables tables;
  for (const Index angle : add_stages(tables, line_radices(points, widest_radix), points, 0, points)) {
    tables.frequencies.push_back(static_cast<int>(-angle));
  }
  return tables;
}

}  // namespace bandwright::internal
