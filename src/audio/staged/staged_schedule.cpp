#include "audio/staged/staged_schedule.h"

#include <algorithm>

#include "audio/filter_terms.h"
#include "audio/schedule_arrays.h"
#include "audio/staged/stages.h"

namespace bandwright::internal {
namespace {

using Load = SpectralPass::Load;
using Store = SpectralPass::Store;

// Each part costs a transform of its own, which fewer products than this do not repay.
constexpr Index kFewestTermsAPart = 8;
constexpr Index kChunkSamples = Index{1} << 14;

class StagedBuilder {
 public:
  StagedBuilder(const FirMatrix& matrix, Precision precision, Index block)
      : precision_(precision),
        schedule_{.inputs = static_cast<Index>(matrix.inputs),
                  .outputs = static_cast<Index>(matrix.outputs),
                  .input_format = format_of(precision),
                  .output_format = format_of(precision),
                  .hop = block} {
    schedule_.chunk =
        round_up(divide_up(kChunkSamples, std::max(schedule_.inputs, schedule_.outputs)), block);
    schedule_.arrays.resize(2, {.kind = Array::Kind::ring, .lines = 0, .element_bytes = bytes_of(precision)});
    schedule_.arrays[kInputRing].lines = schedule_.inputs;
    keep_input(block);
    schedule_.steps.push_back({.pass = DecodePass{.precision = precision, .format = format_of(precision)},
                               .output = kInputRing,
                               .lines = schedule_.inputs});
  }

  void add_stage(const Stage& stage) {
    const Partitioning& cut = stage.partitioning;
    auto [terms, partitions] = partition_paths(stage.paths, cut);
    if (terms.empty()) return;
    const std::vector<int> inputs = renumber(terms, &Term::input);
    for (Term& term : terms) term.delay *= static_cast<std::int32_t>(cut.partition_taps / cut.hop);
    const Index slots = std::ranges::max(terms, {}, &Term::delay).delay + 1;
    const ArrayId spectra = add_spectra(Array::Kind::ring, std::ssize(inputs), slots, cut.points);
    schedule_.steps.push_back(analysis(kInputRing, inputs, spectra, cut.points, cut.hop));
    // A block may wait for most of a hop before its turn comes.
    keep_input(Index{2} * cut.points + cut.hop);

    const std::vector<Route> routes = route_to_parts(terms, cut.hop / schedule_.hop);
    schedule_.steps.push_back({.pass = SpectralPass{precision_, cut.points, Load::spectra, Store::samples},
                               .input = spectra,
                               .output = kPartRing,
                               .lines = std::ssize(routes),
                               .hop = cut.hop,
                               .routes = add_table(schedule_, routes),
                               .terms = add_table(schedule_, terms),
                               .filters = add_filter_spectra(partitions, cut)});
    schedule_.arrays[kPartRing].length = 2 * cut.hop;
  }

  Schedule finish(const SortedPaths& paths) {
    add_mix(kPartRing, {parts_, {1.0}}, lines_of(parts_, &Term::output));
    for (const Path& path : paths.direct) keep_input(path.delay + schedule_.hop);
    add_mix(kInputRing, direct_terms(paths.direct), paths.direct_outputs);
    return std::move(schedule_);
  }

 private:
  void keep_input(Index frames) {
    Index& length = schedule_.arrays[kInputRing].length;
    length = std::max(length, 2 * round_up(frames, schedule_.hop));
  }

  /// Cuts each output's sum into parts of no more than a beat's share, so that they spread evenly.
  std::vector<Route> route_to_parts(std::vector<Term>& terms, Index beats) {
    const Index most = std::max(kFewestTermsAPart, divide_up(std::ssize(terms), beats));
    std::vector<Route> routes;
    for (const Route& whole : route_terms(terms, &Term::output, lines_of(terms, &Term::output))) {
      const auto size = static_cast<std::int32_t>(divide_up(whole.terms, divide_up(whole.terms, most)));
      for (std::int32_t done = 0; done < whole.terms; done += size) {
        const auto line = static_cast<std::int32_t>(schedule_.arrays[kPartRing].lines++);
        routes.push_back({line, whole.first_term + done, std::min(size, whole.terms - done)});
        parts_.push_back({.input = line, .output = whole.line});
      }
    }
    return routes;
  }

  void add_mix(ArrayId from, FilterTerms sums, std::span<const int> outputs) {
    if (outputs.empty()) return;
    const std::vector<Route> routes = route_terms(sums.terms, &Term::output, outputs);
    schedule_.steps.push_back({.pass = MixPass{precision_},
                               .input = from,
                               .lines = std::ssize(routes),
                               .routes = add_table(schedule_, routes),
                               .terms = add_table(schedule_, sums.terms),
                               .filters = add_reals(schedule_, sums.filters, 1, precision_)});
  }

  ArrayId add_spectra(Array::Kind kind, Index lines, Index slots, Index points) {
    return schedule_.add(
        {.kind = kind, .lines = lines, .length = slots, .element_bytes = 2 * points * bytes_of(precision_)});
  }

  Step analysis(ArrayId samples, std::span<const int> lines, ArrayId spectra, int points, Index hop) {
    return {.pass = SpectralPass{precision_, points, Load::samples, Store::spectra},
            .input = samples,
            .output = spectra,
            .lines = std::ssize(lines),
            .hop = hop,
            .routes = add_table(schedule_, route_lines(lines))};
  }

  ArrayId add_filter_spectra(std::span<const double> partitions, const Partitioning& cut) {
    const ArrayId taps = add_reals(schedule_, partitions, cut.partition_taps, precision_);
    const std::vector<int> lines = first_lines(schedule_.arrays[taps].lines);
    const ArrayId spectra = add_spectra(Array::Kind::constant, std::ssize(lines), 1, cut.points);
    schedule_.setup.push_back(analysis(taps, lines, spectra, cut.points, Index{2} * cut.points));
    return spectra;
  }

  Precision precision_;
  Schedule schedule_;
  std::vector<Term> parts_;  // From each line of the ring of parts to its output.
};

}  // namespace

Schedule schedule_stages(const FirMatrix& matrix, Precision precision, Index block, const Limits& limits) {
  const SortedPaths paths = sort_paths(matrix);
  StagedBuilder builder(matrix, precision, block);
  for (const Stage& stage : choose_stages(paths.spectral, block, limits.transforms(precision))) {
    builder.add_stage(stage);
  }
  return builder.finish(paths);
}

}  // namespace bandwright::internal
