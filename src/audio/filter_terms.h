// Paths as the tables that passes read.
#pragma once

#include <span>
#include <vector>

#include "audio/partitioning.h"
#include "audio/paths.h"
#include "plan/launch.h"

namespace bandwright::internal {

struct FilterTerms {
  std::vector<Term> terms;
  /// What the terms' `filter` counts: gains, or partitions of `partition_taps` values each.
  std::vector<double> filters;
};

/// Paths that differ only in their ends share partitions, and partitions that are all zero get no term.
/// The taps carry the path's gain, and the 1 / N that the transforms leave out.
FilterTerms partition_paths(std::span<const Path> paths, const Partitioning& partitioning);

/// For paths of one tap.
FilterTerms direct_terms(std::span<const Path> paths);

/// The distinct inputs or outputs of the terms, rising.
std::vector<int> lines_of(std::span<const Term> terms, std::int32_t Term::* end);

/// Sorts the terms by that end, and returns a route for each of `lines`.
std::vector<Route> route_terms(std::vector<Term>& terms, std::int32_t Term::* end,
                               std::span<const int> lines);

}  // namespace bandwright::internal
