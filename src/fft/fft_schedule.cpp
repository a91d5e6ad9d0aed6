#include "fft/fft_schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "fft/sweep.h"
#include "fft/tandem.h"

namespace bandwright::internal {
namespace {

bool is_cosine(FftKind kind) { return kind == FftKind::dct2 || kind == FftKind::dct3; }

AxisKind kind_along(const FftProblem& problem, int axis) {
  const FftKind kind = problem.shape.kind;
  if (is_cosine(kind)) return (kind == FftKind::dct2) != problem.inverse ? AxisKind::dct2 : AxisKind::dct3;
  if (kind == FftKind::complex || axis != problem.shape.axes.back()) return AxisKind::complex;
  return problem.inverse ? AxisKind::from_half_spectrum : AxisKind::to_half_spectrum;
}

/// `swept` are the axes that get passes. A DCT of one point only scales, which is done here, and exactly.
double scale_of(const FftProblem& problem, const std::vector<int>& swept) {
  const FftShape& shape = problem.shape;
  const bool is_ortho = shape.norm == FftNorm::ortho;
  double points = 1;
  double gain = 1;
  for (const int axis : shape.axes) {
    const Index length = shape.lengths[axis];
    // An orthonormal DCT has its scale in its weights.
    if (!is_ortho || !is_cosine(shape.kind))
      points *= static_cast<double>(length) * (is_cosine(shape.kind) ? 2 : 1);
    if (length > 1 || kind_along(problem, axis) != AxisKind::dct2) continue;
    if (!is_ortho) gain *= 2;
    if (std::ranges::count(swept, axis) > 0) gain /= 2;
  }
  if (is_ortho) return gain / std::sqrt(points);
  return problem.inverse == (shape.norm == FftNorm::backward) ? gain / points : gain;
}

/// The real axis is on the side of the real array. Otherwise the output's innermost axis goes first, so that
/// the input's layout does not change the rounding.
/// Axes of one point are left out, so long as one pass remains to carry the array across.
std::vector<int> order_of(const FftProblem& problem) {
  std::vector<int> axes = problem.shape.axes;
  const bool has_real_axis = problem.shape.kind == FftKind::real;
  std::erase_if(axes, [&](int axis) {
    return problem.shape.lengths[axis] == 1 && (!has_real_axis || axis != problem.shape.axes.back());
  });
  if (axes.empty()) return {problem.shape.axes.back()};
  std::ranges::sort(axes.begin(), axes.end() - (has_real_axis ? 1 : 0), {},
                    [&](int axis) { return std::abs(problem.output.strides[axis]); });
  if (has_real_axis && !problem.inverse) std::ranges::rotate(axes, axes.end() - 1);
  return axes;
}

}  // namespace

FftSchedule schedule_fft(const FftProblem& problem, const Limits& limits) {
  const FftShape& shape = problem.shape;
  check_precision(shape.precision, limits);
  const Index array_bytes =
      count_elements(shape.lengths) * bytes_of(shape.precision) * (shape.kind == FftKind::complex ? 2 : 1);
  require_memory("the array", array_bytes, limits);
  const std::vector<int> axes = order_of(problem);
  const std::vector<Index> spectrum = spectrum_lengths(shape);

  // Where the array stays between sweeps. A real output has no room for it, and an input must stay intact.
  std::pair between{Place::output, problem.output};
  Index taken = 0;
  if (shape.kind == FftKind::real && problem.inverse && axes.size() > 1) {
    between = problem.in_place ? std::pair{Place::input, problem.input}
                               : std::pair{Place::scratch, dense_layout(Storage::interleaved, spectrum)};
    taken = problem.in_place ? 0 : count_elements(spectrum);
  }

  FftSchedule schedule{.precision = shape.precision, .work_offset = taken};
  Index work_points = 0;
  Index counter_bytes = 0;
  Index table_points = 0;
  Index largest_table = 0;
  for (const int axis : axes) {
    const bool is_first = axis == axes.front();
    const bool is_last = axis == axes.back();
    const AxisKind kind = kind_along(problem, axis);
    AxisJob job{.precision = shape.precision,
                .kind = kind,
                .inverse = problem.inverse && kind == AxisKind::complex,
                .orthonormal = shape.norm == FftNorm::ortho && shape.lengths[axis] > 1,
                .scale = is_last ? scale_of(problem, axes) : 1,
                .axis = axis,
                .lengths = kind == AxisKind::complex ? spectrum : shape.lengths,
                .source = is_first ? Place::input : between.first,
                .target = is_last ? Place::output : between.first,
                .from = is_first ? problem.input : between.second,
                .to = is_last ? problem.output : between.second};
    job.in_place = problem.in_place || job.source == job.target;
    PlannedSweep planned = plan_sweep(job, limits);
    work_points = std::max(work_points, planned.work_points);
    counter_bytes = std::max(counter_bytes, counter_bytes_of(planned.sweep));
    table_points += points_of(planned.sweep.weights);
    largest_table = std::max(largest_table, points_of(planned.sweep.weights));
    schedule.sweeps.push_back(std::move(planned.sweep));
  }

  const Index point_bytes = element_bytes(Storage::interleaved, shape.precision);
  schedule.work_points = work_points;
  schedule.scratch_bytes = schedule.counters() + counter_bytes;
  schedule.table_bytes = table_points * point_bytes;
  // A table in double precision, the work array of its own transform, and its rounded copy.
  schedule.setup_bytes =
      largest_table * (2 * element_bytes(Storage::interleaved, Precision::float64) + point_bytes);
  const std::size_t working =
      schedule.scratch_bytes + schedule.table_bytes + (limits.shares_host_memory ? schedule.setup_bytes : 0);
  require_memory("with its working memory, the transform", array_bytes + static_cast<Index>(working), limits);
  return schedule;
}

std::vector<Pass> passes_of(const Sweep& sweep) {
  std::vector<Pass> passes;
  if (!sweep.tandem.links.empty()) passes.emplace_back(sweep.tandem);
  for (std::size_t i = sweep.tandem.links.size(); i < sweep.steps.size(); ++i)
    passes.emplace_back(sweep.steps[i].pass);
  return passes;
}

std::vector<std::string> describe(const FftSchedule& schedule) {
  std::vector<std::string> lines;
  for (const Sweep& sweep : schedule.sweeps) {
    Index chunks = 1;
    for (const BatchLoop& loop : sweep.loops) chunks *= divide_up(loop.count, loop.step);
    for (const FftStep& step : sweep.steps) {
      lines.push_back(fmt::format("{}; lines: {}", describe(step.pass), lines_of(step.geometry)));
      if (chunks > 1) lines.back() += fmt::format(", chunks: {}", chunks);
      if (&step - sweep.steps.data() < std::ssize(sweep.tandem.links)) lines.back() += ", in tandem";
    }
  }
  return lines;
}

}  // namespace bandwright::internal
