#include "audio/filter_terms.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace bandwright::internal {
namespace {

/// Appends the path's partitions to `filters`, and returns terms that lack only their ends.
std::vector<Term> add_partitions(const Path& path, const Partitioning& partitioning,
                                 std::vector<double>& filters) {
  const Index length = partitioning.partition_taps;
  const double scale = 2 * path.gain / static_cast<double>(partitioning.block_samples());
  std::vector<Term> terms;
  for (Index partition = path.delay / length; partition * length < path.reach(); ++partition) {
    const Span part = intersect({partition * length, length}, {path.delay, std::ssize(path.taps)});
    const std::span<const double> taps = path.taps.subspan(part.first - path.delay, part.count);
    if (std::ranges::all_of(taps, [](double tap) { return tap == 0; })) continue;
    const Index start = std::ssize(filters);
    terms.push_back(
        {.filter = static_cast<std::int32_t>(start / length), .delay = static_cast<std::int32_t>(partition)});
    filters.resize(start + length);
    std::ranges::transform(taps, filters.begin() + start + part.first % length,
                           [&](double tap) { return tap * scale; });
  }
  return terms;
}

}  // namespace

FilterTerms partition_paths(std::span<const Path> paths, const Partitioning& partitioning) {
  FilterTerms result;
  std::map<std::tuple<const double*, double, Index>, std::vector<Term>> known;
  for (const Path& path : paths) {
    const auto [entry, is_new] = known.try_emplace({path.taps.data(), path.gain, path.delay});
    if (is_new) entry->second = add_partitions(path, partitioning, result.filters);
    for (const Term& term : entry->second)
      result.terms.push_back({path.input, path.output, term.filter, term.delay});
  }
  return result;
}

FilterTerms direct_terms(std::span<const Path> paths) {
  FilterTerms result;
  for (const Path& path : paths) {
    result.terms.push_back({path.input, path.output, static_cast<std::int32_t>(result.filters.size()),
                            static_cast<std::int32_t>(path.delay)});
    result.filters.push_back(path.gain * path.taps.front());
  }
  return result;
}

std::vector<int> lines_of(std::span<const Term> terms, std::int32_t Term::* end) {
  std::set<int> lines;
  for (const Term& term : terms) lines.insert(term.*end);
  return {lines.begin(), lines.end()};
}

std::vector<int> renumber(std::vector<Term>& terms, std::int32_t Term::* end) {
  std::vector<int> lines = lines_of(terms, end);
  for (Term& term : terms) {
    term.*end = static_cast<std::int32_t>(std::ranges::lower_bound(lines, term.*end) - lines.begin());
  }
  return lines;
}

std::vector<int> first_lines(Index count) {
  std::vector<int> lines(count);
  std::iota(lines.begin(), lines.end(), 0);
  return lines;
}

std::vector<Route> route_lines(std::span<const int> lines) {
  std::vector<Route> routes;
  for (const int line : lines) routes.push_back({.line = line});
  return routes;
}

std::vector<Route> route_terms(std::vector<Term>& terms, std::int32_t Term::* end,
                               std::span<const int> lines) {
  std::ranges::stable_sort(terms, {}, end);
  std::vector<Route> routes;
  for (const int line : lines) {
    const auto own = std::ranges::equal_range(terms, line, {}, end);
    routes.push_back({line, static_cast<std::int32_t>(own.begin() - terms.begin()),
                      static_cast<std::int32_t>(own.size())});
  }
  return routes;
}

}  // namespace bandwright::internal
