// What the routes through a filter share while they fill in a schedule.
#pragma once

#include <algorithm>
#include <complex>
#include <span>
#include <utility>

#include "image/image_schedule.h"

namespace bandwright::internal {

/// Where a route's result goes, and how.
struct Delivery {
  Site to;
  Finish finish;
  ImageLevels levels;
  Index summaries = 0;
};

struct ScheduleBuilder {
  const ImageProblem& problem;
  const Limits& limits;
  ImageSchedule schedule;
  Index chunk_planes = 1;
  Index scratch_reals = 0;

  [[nodiscard]] Precision precision() const { return schedule.precision; }

  /// Takes as many planes at a time as suit the device, if each needs that many reals of scratch memory.
  void cut_into_chunks(Index plane_reals, Index most_planes = LineGeometry::kMostLines) {
    const std::vector<Index> lengths(problem.lengths.begin(), problem.lengths.end() - 2);
    const Index planes = std::clamp<Index>(2 * limits.chunk_points / plane_reals, 1, most_planes);
    schedule.batch = cut_batch(
        batch_axes(lengths, -1, {.strides = problem.input.strides}, {.strides = problem.output.strides}), 1,
        planes);
    if (!schedule.batch.inner.empty()) chunk_planes = schedule.batch.inner.front().count;
  }

  /// After `cut_into_chunks`.
  [[nodiscard]] Site caller_site(Site::Kind kind) const {
    const bool is_input = kind == Site::Kind::input;
    const PixelLayout& layout = is_input ? problem.input : problem.output;
    const LineAxis axis = schedule.batch.inner.empty() ? LineAxis{} : schedule.batch.inner.front();
    return {kind,
            layout.type,
            {.plane_stride = is_input ? axis.input_stride : axis.output_stride,
             .row_stride = layout.strides.at(layout.strides.size() - 2),
             .column_stride = layout.strides.back(),
             .height = problem.height(),
             .width = problem.width()}};
  }

  /// Room for planes of reals. If they have no plane stride yet, each follows the last row of another.
  Site reserve(Planes planes, Site::Kind kind = Site::Kind::scratch) {
    if (planes.plane_stride == 0) planes.plane_stride = planes.height * planes.row_stride;
    const Index count = kind == Site::Kind::kept
                            ? count_elements(problem.lengths) / (problem.height() * problem.width())
                            : chunk_planes;
    planes.offset = scratch_reals;
    scratch_reals += round_up(count * planes.plane_stride, 2 * kWidestRun);
    return {kind, pixels_of(precision()), planes};
  }

  /// Returns where it begins.
  Index add_table(std::span<const double> values) {
    const Index first = std::ssize(schedule.tables);
    schedule.tables.insert(schedule.tables.end(), values.begin(), values.end());
    schedule.tables.resize(round_up(std::ssize(schedule.tables), 2 * kWidestRun));
    return first;
  }

  Index add_table(std::span<const std::complex<double>> values) {
    return add_table({reinterpret_cast<const double*>(values.data()), 2 * values.size()});
  }

  /// For the coordinates from `first` to `end`. Returns where coordinate 0 is.
  template <class Source>
  Index add_indices(Index first, Index end, const Source& source) {
    const Index origin = std::ssize(schedule.indices) - first;
    for (Index coordinate = first; coordinate < end + kWidestRun; ++coordinate)
      schedule.indices.push_back(static_cast<std::int32_t>(source(coordinate)));
    return origin;
  }

  void add(std::variant<ImageStep, FftSchedule> step) {
    schedule.rounds.back().steps.push_back(std::move(step));
  }

  /// The last step of a route, whose pass has the delivery's type and finish.
  void deliver(ImageStep step, const Delivery& delivery) {
    step.to = delivery.to;
    step.levels.mean_factor = delivery.levels.mean_factor;
    step.levels.maximum = delivery.levels.maximum;
    step.summaries = delivery.summaries;
    add(std::move(step));
  }
};

}  // namespace bandwright::internal
