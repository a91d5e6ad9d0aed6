// The factors of a transform by successive splitting.
//
// Points are a polynomial modulo x^N - c, and their spectrum is its values at that modulus's roots: c is 1
// for a plain transform, and i for folded samples. A stage of radix R splits each remainder modulo x^M - c
// into R remainders modulo x^(M/R) - w exp(-2 pi i k / R), where w^R = c: it multiplies part j by w^j and
// takes a plain DFT over j. So a whole node of that tree shares R - 1 factors, the fold's twist costs
// nothing, and nothing is reordered. The stages stop at single rows, which are vectors.
#pragma once

#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

struct TransformTables {
  struct Stage {
    int radix = 0;
    Index span = 0;  ///< Rows in each part of a node.
    Index first_factor = 0;
  };

  std::vector<Stage> stages;
  /// For each stage and node, w^1 to w^(R - 1), real part first.
  std::vector<double> stage_factors;
  /// For a folded transform, whose leaves work across lanes. For each square of `lanes` rows and each power j
  /// from 1: a vector of the real parts of w^j, a lane for each of the square's nodes, then the imaginary
  /// parts.
  std::vector<double> leaf_factors;
  /// For a plain transform or for columns, the frequency that ends up in each row.
  std::vector<int> frequencies;
};

/// For one block of `points` folded points that run along the lanes, in stages of radix 8 and 4.
TransformTables make_folded_tables(Index points, Index lanes);

/// The first of those stages, for folded columns of `points` that lie side by side in `vectors` rows.
TransformTables make_column_tables(Index points, Index vectors);

/// For a separate line in each lane. Radices are 9, primes to 13, and powers of two up to `widest_radix`.
TransformTables make_line_tables(Index points, int widest_radix);

}  // namespace bandwright::internal
