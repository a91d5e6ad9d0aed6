#include "audio/convolution_schedule.h"

#include <algorithm>
#include <numeric>

#include "audio/filter_terms.h"
#include "audio/partitioning.h"
#include "audio/paths.h"
#include "core/fail.h"
#include "core/reals.h"

namespace bandwright::internal {
namespace {

// A chunk grows to outweigh its history, but not beyond this many samples.
constexpr Index kMostChunkSamples = Index{1} << 23;

class ConvolutionBuilder {
 public:
  ConvolutionBuilder(const FirMatrix& matrix, Precision precision, Index block, const Limits& limits)
      : paths_(sort_paths(matrix)), precision_(precision) {
    check_precision(precision, limits);
    schedule_.inputs = static_cast<Index>(matrix.inputs);
    schedule_.outputs = static_cast<Index>(matrix.outputs);
    schedule_.input_format = schedule_.output_format = format_of(precision);
    for (const Path& path : paths_.direct) schedule_.history = std::max(schedule_.history, path.delay);
    schedule_.recent_history = schedule_.history;
    if (paths_.spectral.empty()) return;
    partitioning_ = choose_partitioning(paths_.spectral, block, limits.transforms(precision));
    schedule_.hop = partitioning_.hop;
    schedule_.history = std::max(schedule_.history, partitioning_.overlap() + ring_lead());
    schedule_.recent_history = std::max(schedule_.recent_history, partitioning_.overlap());
  }

  Schedule& schedule() { return schedule_; }
  [[nodiscard]] Index channels() const { return std::max(schedule_.inputs, schedule_.outputs); }

  /// Where the hop is short, a block takes up far more than its frames, and there are fewer.
  void set_chunk(Index frames) {
    const Index block_frames = std::max<Index>(schedule_.hop, partitioning_.points);
    schedule_.chunk = std::max<Index>(1, divide_up(frames, block_frames)) * schedule_.hop;
  }

  ArrayId add_samples(Index lines, Index lead) {
    // Whole cache lines, for any length.
    constexpr Index kAlignment = 32;
    return schedule_.add({.kind = Array::Kind::samples,
                          .lines = lines,
                          .length = round_up(lead + schedule_.chunk, kAlignment),
                          .element_bytes = bytes_of(precision_),
                          .lead = lead});
  }

  void add_convolution(ArrayId input, ArrayId output) {
    if (!paths_.spectral.empty()) add_spectral(input, output);
    if (paths_.direct_outputs.empty()) return;
    FilterTerms direct = direct_terms(paths_.direct);
    const std::vector<Route> routes = route_terms(direct.terms, &Term::output, paths_.direct_outputs);
    schedule_.steps.push_back({.pass = MixPass{precision_},
                               .input = input,
                               .output = output,
                               .lines = std::ssize(routes),
                               .routes = add_table(routes),
                               .terms = add_table(direct.terms),
                               .filters = add_reals(direct.filters, 1)});
  }

 private:
  using Load = SpectralPass::Load;
  using Store = SpectralPass::Store;

  [[nodiscard]] Index ring_lead() const { return (partitioning_.partitions - 1) * partitioning_.hop; }

  [[nodiscard]] SpectralPass spectral(Load load, Store store) const {
    return {.precision = precision_, .points = partitioning_.points, .load = load, .store = store};
  }

  template <class Row>
  ArrayId add_table(const std::vector<Row>& rows) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(rows));
    return schedule_.add({.length = std::ssize(rows),
                          .element_bytes = sizeof(Row),
                          .contents = std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end())});
  }

  ArrayId add_reals(std::span<const double> values, Index line_length) {
    return schedule_.add(
        {.lines = std::ssize(values) / line_length,
         .length = line_length,
         .element_bytes = bytes_of(precision_),
         .contents = std::make_shared<std::vector<std::byte>>(to_bytes(values, precision_))});
  }

  ArrayId add_spectra(Array::Kind kind, Index lines, Index slots) {
    const Index spectrum_bytes = Index{2} * partitioning_.points * bytes_of(precision_);
    return schedule_.add({.kind = kind, .lines = lines, .length = slots, .element_bytes = spectrum_bytes});
  }

  Step analysis(ArrayId samples, std::span<const int> lines, ArrayId spectra, Index hop) {
    std::vector<Route> routes;
    for (const int line : lines) routes.push_back({.line = line});
    return {.pass = spectral(Load::samples, Store::spectra),
            .input = samples,
            .output = spectra,
            .lines = std::ssize(routes),
            .hop = hop,
            .routes = add_table(routes)};
  }

  ArrayId add_filter_spectra(std::span<const double> partitions) {
    const ArrayId taps = add_reals(partitions, partitioning_.partition_taps);
    std::vector<int> lines(schedule_.arrays[taps].lines);
    std::iota(lines.begin(), lines.end(), 0);
    const ArrayId spectra = add_spectra(Array::Kind::constant, std::ssize(lines), 1);
    schedule_.setup.push_back(analysis(taps, lines, spectra, Index{2} * partitioning_.points));
    return spectra;
  }

  /// Transforms the terms' inputs into a ring, and points the terms at its lines.
  ArrayId add_ring(ArrayId input, std::vector<Term>& terms) {
    const std::vector<int> inputs = lines_of(terms, &Term::input);
    const Index slots = (ring_lead() + schedule_.chunk) / schedule_.hop;
    const ArrayId ring = add_spectra(Array::Kind::ring, std::ssize(inputs), slots);
    schedule_.steps.push_back(analysis(input, inputs, ring, schedule_.hop));
    schedule_.steps.back().lead = ring_lead();
    for (Term& term : terms) {
      term.input = static_cast<std::int32_t>(std::ranges::lower_bound(inputs, term.input) - inputs.begin());
    }
    return ring;
  }

  void add_spectral(ArrayId input, ArrayId output) {
    auto [terms, partitions] = partition_paths(paths_.spectral, partitioning_);
    const bool fused = partitioning_.fused;
    const ArrayId source = fused ? input : add_ring(input, terms);
    const auto end = fused ? &Term::input : &Term::output;
    const std::vector<Route> routes = route_terms(terms, end, lines_of(terms, end));
    schedule_.steps.push_back({.pass = spectral(fused ? Load::samples : Load::spectra, Store::samples),
                               .input = source,
                               .output = output,
                               .lines = std::ssize(routes),
                               .hop = schedule_.hop,
                               .routes = add_table(routes),
                               .terms = add_table(terms),
                               .filters = add_filter_spectra(partitions)});
  }

  SortedPaths paths_;
  Precision precision_;
  Partitioning partitioning_;
  Schedule schedule_;
};

}  // namespace

Schedule schedule_convolution(const FirMatrix& matrix, Precision precision, Index block,
                              const Limits& limits) {
  ConvolutionBuilder builder(matrix, precision, block, limits);
  // One queue has all the threads, and each should get a few blocks.
  const Index samples =
      std::max(limits.chunk_samples / builder.channels(), 2 * builder.schedule().hop) * limits.threads;
  builder.set_chunk(std::min(samples, kMostChunkSamples / builder.channels()));
  builder.add_convolution(kJobInput, kJobOutput);
  return std::move(builder.schedule());
}

Schedule schedule_stream(const FirMatrix& matrix, Precision precision, const StreamShape& input,
                         const Encoding& encoding, const Limits& limits) {
  ConvolutionBuilder builder(matrix, precision, 0, limits);
  Schedule& schedule = builder.schedule();
  if (input.channels != schedule.inputs) {
    fail(ErrorCode::invalid_argument, "the filters take {} channels, but the input has {}", schedule.inputs,
         input.channels);
  }
  schedule.input_format = input.format;
  schedule.output_format = encoding.format;

  // Chunks are independent, so each goes over its history again.
  Index chunk = std::max(limits.chunk_samples / builder.channels(),
                         std::min(2 * schedule.history, kMostChunkSamples / builder.channels()));
  if (input.frames) chunk = std::min(chunk, *input.frames + tail_of(matrix) + 1);
  builder.set_chunk(chunk);

  const ArrayId decoded = builder.add_samples(schedule.inputs, schedule.history);
  const ArrayId filtered = builder.add_samples(schedule.outputs, 0);
  schedule.steps.push_back({.pass = DecodePass{.precision = precision, .format = input.format},
                            .output = decoded,
                            .lines = schedule.inputs,
                            .lead = schedule.history});
  builder.add_convolution(decoded, filtered);
  const EncodePass encode{.precision = precision,
                          .format = encoding.format,
                          .clip = encoding.clip,
                          .dither = is_float(encoding.format) ? Dither::none : encoding.dither,
                          .metered = true};
  schedule.steps.push_back(
      {.pass = encode, .input = filtered, .lines = schedule.outputs, .gain = encoding.gain});
  return std::move(schedule);
}

}  // namespace bandwright::internal
