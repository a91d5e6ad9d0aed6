// The factors of a folded transform on vectors of `lanes` reals.
//
// Folded samples are a polynomial modulo x^N - i, and their spectrum is its values at that modulus's
// roots. A stage of radix R splits each remainder modulo x^M - c into R remainders modulo
// x^(M/R) - w exp(-2 pi i k / R), where w^R = c: it multiplies part j by w^j and takes a plain DFT over j.
// So a whole node of that tree shares R - 1 factors, the fold's twist costs nothing, and nothing is
// reordered. The stages stop at single vectors, and the leaves then work across lanes.
#pragma once

#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

struct TransformTables {
  struct Stage {
    int radix = 0;   ///< 4 or 8.
    Index span = 0;  ///< Vectors in each part of a node.
    Index first_factor = 0;
  };

  std::vector<Stage> stages;
  /// For each stage and node, w^1 to w^(R - 1), real part first.
  std::vector<double> stage_factors;
  /// For each square of `lanes` vectors and each power j from 1: a vector of the real parts of w^j, a lane
  /// for each of the square's nodes, then one of the imaginary parts.
  std::vector<double> leaf_factors;
};

TransformTables make_transform_tables(Index points, Index lanes);

}  // namespace bandwright::internal
