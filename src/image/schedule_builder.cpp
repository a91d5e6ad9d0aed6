#include "image/schedule_builder.h"

#include <algorithm>
#include <utility>

namespace bandwright::internal {
namespace {

constexpr Index kAlignedReals = 2 * kWidestRun;

Planes planes_for(const Extent& extent) {
  const Index pitch = round_up(extent.width, kWidestRun);
  return {.plane_stride = extent.height * pitch,
          .row_stride = pitch,
          .height = extent.height,
          .width = extent.width};
}

}  // namespace

ImageStep Rule::attached_to(ImageStep step) const {
  step.held = held;
  step.weights = weights;
  step.summaries = summaries;
  step.levels.scale = constant;
  return step;
}

ScheduleBuilder::ScheduleBuilder(const ImageProblem& problem, const Limits& limits)
    : problem_(problem),
      limits_(limits),
      schedule_{.precision = problem.precision(),
                .depth = problem.extent().depth,
                .planes = problem.planes(),
                .height = problem.height(),
                .pixels = count_elements(problem.lengths)} {}

void ScheduleBuilder::cut_into_chunks() {
  const std::vector<Index> lengths(problem_.lengths.begin(),
                                   problem_.lengths.end() - (problem_.is_volume ? 3 : 2));
  const Index planes =
      std::clamp<Index>(2 * limits_.chunk_points / plane_reals_, 1, problem_.is_volume ? 1 : most_planes_);
  schedule_.batch = cut_batch(
      batch_axes(lengths, -1, {.strides = problem_.input.strides}, {.strides = problem_.output.strides}), 1,
      planes);
  if (!schedule_.batch.inner.empty()) chunk_planes_ = schedule_.batch.inner.front().count;
}

Site ScheduleBuilder::caller_site(Site::Kind kind) const {
  const bool is_input = kind == Site::Kind::input;
  const PixelLayout& layout = is_input ? problem_.input : problem_.output;
  const auto stride = layout.strides.rbegin();
  const LineAxis axis = schedule_.batch.inner.empty() ? LineAxis{} : schedule_.batch.inner.front();
  const Index batch_stride = is_input ? axis.input_stride : axis.output_stride;
  return {kind,
          layout.type,
          {.plane_stride = problem_.is_volume ? stride[2] : batch_stride,
           .row_stride = stride[1],
           .column_stride = stride[0],
           .height = problem_.height(),
           .width = problem_.width()},
          schedule_.depth};
}

Site ScheduleBuilder::reserve_planes(Index count, Site site) {
  const Index reals = round_up(count * site.planes.plane_stride, kAlignedReals);
  if (site.kind == Site::Kind::work) {
    schedule_.work_reals = std::max(schedule_.work_reals, reals);
  } else {
    site.planes.offset = std::exchange(scratch_reals_, scratch_reals_ + reals);
  }
  return site;
}

Site ScheduleBuilder::reserve(Planes planes, Index depth, Site::Kind kind) {
  if (planes.plane_stride == 0) planes.plane_stride = planes.height * planes.row_stride;
  return reserve_planes(kind == Site::Kind::kept ? schedule_.planes : chunk_planes_ * depth,
                        {kind, pixels_of(precision()), planes, depth});
}

Site ScheduleBuilder::reserve(const Extent& extent, Site::Kind kind) {
  return reserve(planes_for(extent), extent.depth, kind);
}

Site ScheduleBuilder::reserve_shared(const Extent& extent) {
  Site site = reserve_planes(extent.depth,
                             {Site::Kind::scratch, pixels_of(precision()), planes_for(extent), extent.depth});
  if (!extent.is_volume) site.planes.plane_stride = 0;
  return site;
}

Index ScheduleBuilder::add_table(std::span<const double> values) {
  std::vector<double>& tables = schedule_.tables;
  const Index first = std::ssize(tables);
  tables.insert(tables.end(), values.begin(), values.end());
  tables.resize(round_up(std::ssize(tables), kAlignedReals));
  return first;
}

Index ScheduleBuilder::add_table(std::span<const std::complex<double>> values) {
  return add_table({reinterpret_cast<const double*>(values.data()), 2 * values.size()});
}

Index ScheduleBuilder::add_stored(StoredGains gains) {
  const Index first = schedule_.stored_reals();
  schedule_.stored.push_back(std::move(gains));
  return first;
}

void ScheduleBuilder::begin_round(ImageRound::Kind kind) { schedule_.rounds.push_back({kind}); }

void ScheduleBuilder::begin_stage(ImageStage stage) {
  schedule_.rounds.back().stages.push_back(std::move(stage));
}

void ScheduleBuilder::add(std::variant<ImageStep, FftSchedule> step) {
  schedule_.rounds.back().stages.back().steps.push_back(std::move(step));
}

void ScheduleBuilder::add(const Rule& rule, const Site& from, const Site& to) {
  add(rule.attached_to(
      {.pass = PointPass{precision(), rule.rule, from.type, to.type}, .from = from, .to = to}));
}

void ScheduleBuilder::deliver(ImageStep step, const Delivery& delivery) {
  step.to = delivery.to;
  step.levels.mean_factor = delivery.levels.mean_factor;
  step.levels.maximum = delivery.levels.maximum;
  step.summaries = delivery.summaries;
  add(std::move(step));
}

ImageSchedule ScheduleBuilder::finish() && {
  const Index real_bytes = bytes_of(precision());
  schedule_.scratch_bytes = (schedule_.work_reals + scratch_reals_) * real_bytes;
  schedule_.table_bytes = (std::ssize(schedule_.tables) + schedule_.stored_reals()) * real_bytes +
                          schedule_.indices.size() * sizeof(std::int32_t);
  require_memory("the filter", static_cast<Index>(schedule_.scratch_bytes + schedule_.table_bytes), limits_);
  return std::move(schedule_);
}

Site cropped(Site site, const Extent& extent) {
  site.depth = extent.depth;
  site.planes.height = extent.height;
  site.planes.width = extent.width;
  return site;
}

}  // namespace bandwright::internal
