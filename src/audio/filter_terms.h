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

/// Numbers that end of the terms from 0, as a ring's lines are, and returns the lines that they were.
std::vector<int> renumber(std::vector<Term>& terms, std::int32_t Term::* end);

/// From 0 to `count` - 1.
std::vector<int> first_lines(Index count);

/// For a pass that has no terms.
std::vector<Route> route_lines(std::span<const int> lines);

/// Sorts the terms by that end, and returns a route for each of `lines`.
std::vector<Route> route_terms(std::vector<Term>& terms, std::int32_t Term::* end,
                               std::span<const int> lines);

}  // namespace bandwright::internal
