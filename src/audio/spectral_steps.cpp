#include "audio/spectral_steps.h"

#include "audio/filter_terms.h"
#include "audio/schedule_arrays.h"

namespace bandwright::internal {
namespace {

using Load = SpectralPass::Load;
using Store = SpectralPass::Store;

/// `renumber`, for the outputs of terms that each have their own. An input's first takes that input's line.
std::vector<int> renumber_outputs_in_place(std::vector<Term>& terms, Index inputs) {
  constexpr int kFree = -1;
  std::vector<int> lines(inputs, kFree);
  for (Term& term : terms) {
    const bool is_first = lines[term.input] == kFree;
    (is_first ? lines[term.input] : lines.emplace_back()) = term.output;
    term.output = is_first ? term.input : static_cast<std::int32_t>(lines.size() - 1);
  }
  return lines;
}

class SpectralSteps {
 public:
  SpectralSteps(Schedule& schedule, const Partitioning& partitioning, Precision precision, const Ends& ends)
      : schedule_(schedule), partitioning_(partitioning), precision_(precision), ends_(ends) {}

  void add(std::span<const Path> paths) {
    auto [terms, partitions] = partition_paths(paths, partitioning_);
    const ArrayId filters = add_filter_spectra(partitions);
    if (!partitioning_.fused) {
      add_through_spectra(terms, filters);
    } else if (is_split()) {
      add_through_rows(terms, filters);
    } else {
      add_products(Load::samples, ends_.input, ends_.output, terms, filters);
    }
  }

 private:
  [[nodiscard]] bool is_split() const { return partitioning_.rows > 1; }

  [[nodiscard]] SpectralPass spectral(Load load, Store store) const {
    return {precision_, partitioning_.points, load, store, partitioning_.rows};
  }

  [[nodiscard]] ColumnPass columns(ColumnPass::Action action) const {
    return {precision_, partitioning_.rows, partitioning_.points, action};
  }

  /// A step between these lines of samples and the first lines of a ring.
  Step by_lines(const Pass& pass, ArrayId input, ArrayId output, std::span<const int> lines, Index hop,
                Index lead) {
    return {.pass = pass,
            .input = input,
            .output = output,
            .lines = std::ssize(lines),
            .hop = hop,
            .lead = lead,
            .routes = add_table(schedule_, route_lines(lines))};
  }

  ArrayId add_blocks(Array::Kind kind, Index lines, Index slots) {
    const Index bytes = partitioning_.block_samples() * bytes_of(precision_);
    return schedule_.add({.kind = kind, .lines = lines, .length = slots, .element_bytes = bytes});
  }

  ArrayId add_ring(Index lines, Index lead) {
    const Index hop = partitioning_.hop;
    const Index slots =
        divide_up(lead + schedule_.chunk, hop) + (begins_on_block(schedule_, lead, hop) ? 0 : 1);
    return add_blocks(Array::Kind::ring, lines, slots);
  }

  void add_analysis(std::vector<Step>& steps, ArrayId samples, std::span<const int> lines, ArrayId spectra,
                    Index hop, Index lead) {
    const SpectralPass analysis = spectral(Load::samples, Store::spectra);
    if (is_split()) {
      steps.push_back(by_lines(columns(ColumnPass::Action::split), samples, spectra, lines, hop, lead));
      steps.push_back(by_lines(analysis, spectra, spectra, first_lines(std::ssize(lines)), hop, lead));
    } else {
      steps.push_back(by_lines(analysis, samples, spectra, lines, hop, lead));
    }
  }

  ArrayId add_filter_spectra(std::span<const double> partitions) {
    const ArrayId taps = add_reals(schedule_, partitions, partitioning_.partition_taps, precision_);
    const Index count = schedule_.arrays[taps].lines;
    const ArrayId spectra = add_blocks(Array::Kind::constant, count, 1);
    add_analysis(schedule_.setup, taps, first_lines(count), spectra, partitioning_.block_samples(), 0);
    return spectra;
  }

  void add_products(Load load, ArrayId input, ArrayId output, std::vector<Term>& terms, ArrayId filters) {
    const auto end = load == Load::samples ? &Term::input : &Term::output;
    const std::vector<Route> routes = route_terms(terms, end, lines_of(terms, end));
    schedule_.steps.push_back({.pass = spectral(load, Store::samples),
                               .input = input,
                               .output = output,
                               .lines = std::ssize(routes),
                               .hop = partitioning_.hop,
                               .lead = ends_.lead,
                               .routes = add_table(schedule_, routes),
                               .terms = add_table(schedule_, terms),
                               .filters = filters});
  }

  void add_join(ArrayId rows, std::span<const int> outputs) {
    schedule_.steps.push_back(by_lines(columns(ColumnPass::Action::join), rows, ends_.output, outputs,
                                       partitioning_.hop, ends_.lead));
  }

  void add_through_rows(std::vector<Term>& terms, ArrayId filters) {
    const std::vector<int> inputs = renumber(terms, &Term::input);
    const std::vector<int> outputs = renumber_outputs_in_place(terms, std::ssize(inputs));
    const ArrayId rows = add_ring(std::ssize(outputs), ends_.lead);
    schedule_.steps.push_back(by_lines(columns(ColumnPass::Action::split), ends_.input, rows, inputs,
                                       partitioning_.hop, ends_.lead));
    add_products(Load::samples, rows, rows, terms, filters);
    add_join(rows, outputs);
  }

  void add_through_spectra(std::vector<Term>& terms, ArrayId filters) {
    const std::vector<int> inputs = renumber(terms, &Term::input);
    const Index lead = ends_.lead + partitioning_.ring_lead();
    const ArrayId spectra = add_ring(std::ssize(inputs), lead);
    add_analysis(schedule_.steps, ends_.input, inputs, spectra, partitioning_.hop, lead);
    if (!is_split()) {
      add_products(Load::spectra, spectra, ends_.output, terms, filters);
      return;
    }
    const std::vector<int> outputs = renumber(terms, &Term::output);
    const ArrayId rows = add_ring(std::ssize(outputs), ends_.lead);
    add_products(Load::spectra, spectra, rows, terms, filters);
    add_join(rows, outputs);
  }

  Schedule& schedule_;
  Partitioning partitioning_;
  Precision precision_;
  Ends ends_;
};

}  // namespace

void add_spectral_steps(Schedule& schedule, std::span<const Path> paths, const Partitioning& partitioning,
                        Precision precision, const Ends& ends) {
  SpectralSteps(schedule, partitioning, precision, ends).add(paths);
}

}  // namespace bandwright::internal
