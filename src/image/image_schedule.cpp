#include "image/image_schedule.h"

#include <cmath>
#include <numeric>

#include "image/spectral_route.h"
#include "image/stencil_route.h"

namespace bandwright::internal {
namespace {

constexpr Index kSummary = SummaryPass::kReals;

/// Returns the rows' summaries, each plane's as one row.
Site add_row_summaries(ScheduleBuilder& builder, const Site& pixels, Site::Kind kind) {
  const Index rows = pixels.planes.height;
  Site summaries = builder.reserve({.row_stride = kSummary, .height = rows, .width = 1}, kind);
  builder.add(
      ImageStep{.pass = SummaryPass{builder.precision(), pixels.type}, .from = pixels, .to = summaries});
  summaries.planes.column_stride = kSummary;
  summaries.planes.width = rows;
  summaries.planes.height = 1;
  return summaries;
}

/// Room for that many summaries. Returns the first.
Site reserve_summaries(ScheduleBuilder& builder, Index count) {
  return builder.reserve({.plane_stride = count * kSummary, .height = 1, .width = 1});
}

void add_merge(ScheduleBuilder& builder, const Site& summaries, const Site& merged) {
  builder.add(ImageStep{
      .pass = SummaryPass{builder.precision(), summaries.type, true}, .from = summaries, .to = merged});
}

/// The rounding noise that transforms leave of a flat picture, for each unit of its level.
double noise_of(const ImageProblem& problem) {
  if (is_stencil(problem)) return 0;
  double gain = 1;
  if (const std::optional<Taps>& kernel = std::get<Gains>(problem.operation).kernel)
    gain = std::transform_reduce(kernel->values.begin(), kernel->values.end(), 0.0, std::plus{},
                                 [](double tap) { return std::abs(tap); });
  return gain * (problem.precision() == Precision::float32 ? 0x1p-19 : 0x1p-48);
}

/// The range is known only when every plane is done, so `results` keeps them all until then.
void add_normalisation(ScheduleBuilder& builder, const Site& results, Delivery delivery) {
  const ImageProblem& problem = builder.problem;
  const Index pixels = count_elements(problem.lengths);
  const std::array rows = {
      add_row_summaries(builder, results, Site::Kind::kept),
      add_row_summaries(builder, builder.caller_site(Site::Kind::input), Site::Kind::kept)};
  builder.schedule.rounds.push_back({.runs_once = true});
  Site merged = reserve_summaries(builder, 2);
  delivery.summaries = merged.planes.offset;
  for (Site all : rows) {
    all.planes.width = pixels / problem.width();
    add_merge(builder, all, merged);
    merged.planes.offset += kSummary;
  }
  delivery.finish.stretched = true;
  delivery.levels.mean_factor = noise_of(problem) / static_cast<double>(pixels);
  builder.schedule.rounds.emplace_back();
  add_copy(builder, results, delivery);
}

void add_rounds(ScheduleBuilder& builder) {
  const ImageProblem& problem = builder.problem;
  const Index pixels = problem.height() * problem.width();
  const auto* gains = std::get_if<Gains>(&problem.operation);
  std::optional<SpectralRoute> spectral;
  if (is_stencil(problem)) {
    builder.cut_into_chunks(std::max(pixels, kWidestRun * problem.height()));
  } else {
    spectral.emplace(builder, *gains);
  }

  builder.schedule.rounds.emplace_back();
  const Delivery last{.to = builder.caller_site(Site::Kind::output),
                      .finish = {.metered = problem.metered},
                      .levels = {.maximum = problem.maximum()}};
  Delivery first = last;
  if (problem.options.normalize) {
    first = {.to = builder.reserve(
                 {.row_stride = problem.width(), .height = problem.height(), .width = problem.width()},
                 Site::Kind::kept)};
  }
  first.finish.magnitude = problem.tone() == Tone::magnitude;
  const double lost_mean =
      problem.tone() != Tone::mean ? 0 : 1 - (gains != nullptr ? gain_of_mean(*gains) : 0);
  const bool keeps_mean = lost_mean != 0 && spectral && spectral->can_keep_mean();
  if (lost_mean != 0 && !keeps_mean) {
    first.finish.adds_mean = true;
    first.levels.mean_factor = lost_mean / static_cast<double>(pixels);
    const Site means = reserve_summaries(builder, 1);
    add_merge(builder,
              add_row_summaries(builder, builder.caller_site(Site::Kind::input), Site::Kind::scratch), means);
    first.summaries = means.planes.offset;
  }

  spectral ? spectral->add_steps(keeps_mean, first) : add_stencil(builder, first);
  if (problem.options.normalize) add_normalisation(builder, first.to, last);
}

}  // namespace

ImageSchedule schedule_image(const ImageProblem& problem, const Limits& limits) {
  check_problem(problem);
  check_precision(problem.precision(), limits);
  ScheduleBuilder builder{problem, limits, {.precision = problem.precision()}};
  add_rounds(builder);

  ImageSchedule schedule = std::move(builder.schedule);
  const Index real_bytes = bytes_of(schedule.precision);
  const Index stored = schedule.kernel_spectrum ? schedule.kernel_spectrum->reals() : 0;
  schedule.scratch_bytes = builder.scratch_reals * real_bytes;
  schedule.table_bytes =
      (std::ssize(schedule.tables) + stored) * real_bytes + schedule.indices.size() * sizeof(std::int32_t);
  require_memory("the filter's working memory is",
                 static_cast<Index>(schedule.scratch_bytes + schedule.table_bytes), limits);
  return schedule;
}

std::vector<std::string> describe(const ImageSchedule& schedule) {
  std::vector<std::string> lines;
  for (const ImageRound& round : schedule.rounds) {
    for (const auto& step : round.steps) {
      if (const auto* transform = std::get_if<FftSchedule>(&step)) {
        std::ranges::move(describe(*transform), std::back_inserter(lines));
      } else {
        lines.push_back(describe(std::get<ImageStep>(step).pass));
      }
    }
  }
  return lines;
}

}  // namespace bandwright::internal
