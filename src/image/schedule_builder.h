// What the routes through a filter share while they fill in a schedule.
#pragma once

#include <complex>
#include <span>

#include "image/image_schedule.h"

namespace bandwright::internal {

/// Where a route's result goes, and how.
struct Delivery {
  Site to;
  Finish finish;
  ImageLevels levels;
  Site summaries;
};

/// A PointRule, and what it reads besides its value.
struct Rule {
  PointRule rule = PointRule::constant;
  Site held;
  Site weights;
  Site summaries;
  double constant = 0;

  /// For a pass that applies it.
  [[nodiscard]] ImageStep attached_to(ImageStep step) const;
};

class ScheduleBuilder {
 public:
  ScheduleBuilder(const ImageProblem& problem, const Limits& limits);

  [[nodiscard]] const ImageProblem& problem() const { return problem_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] Precision precision() const { return schedule_.precision; }
  [[nodiscard]] ImageSchedule& schedule() { return schedule_; }

  // First the routes say what they need, and then the planes are cut into chunks that suit the device.
  void expect_reals(Index for_each_plane) { plane_reals_ += for_each_plane; }
  void take_planes_singly() { most_planes_ = 1; }
  void cut_into_chunks();

  // The rest comes after that.
  [[nodiscard]] Site caller_site(Site::Kind kind) const;
  /// Room for planes of reals. If they have no plane stride yet, each follows the last row of another.
  Site reserve(Planes planes, Index depth, Site::Kind kind = Site::Kind::scratch);
  /// With rows that fill whole runs.
  Site reserve(const Extent& extent, Site::Kind kind = Site::Kind::scratch);
  /// The same, as one plane or volume that all of a chunk share.
  Site reserve_shared(const Extent& extent);

  // Each returns where it begins.
  Index add_table(std::span<const double> values);
  Index add_table(std::span<const std::complex<double>> values);
  Index add_stored(StoredGains gains);

  /// For the coordinates from `first` to `end`. Returns where coordinate 0 is.
  template <class Source>
  Index add_indices(Index first, Index end, const Source& source) {
    const Index origin = std::ssize(schedule_.indices) - first;
    for (Index coordinate = first; coordinate < end + kWidestRun; ++coordinate)
      schedule_.indices.push_back(static_cast<std::int32_t>(source(coordinate)));
    return origin;
  }

  void begin_round(ImageRound::Kind kind = ImageRound::Kind::chunks);
  void begin_stage(ImageStage stage = {});
  void add(std::variant<ImageStep, FftSchedule> step);
  void add(const Rule& rule, const Site& from, const Site& to);
  /// The last step of a route, whose pass has the delivery's type and finish.
  void deliver(ImageStep step, const Delivery& delivery);

  /// Throws if the device lacks the memory.
  ImageSchedule finish() &&;

 private:
  Site reserve_planes(Index count, Site site);

  const ImageProblem& problem_;
  const Limits& limits_;
  ImageSchedule schedule_;
  Index plane_reals_ = 0;
  Index most_planes_ = LineGeometry::kMostLines;
  Index chunk_planes_ = 1;
  Index scratch_reals_ = 0;
};

/// The part of a site that begins at its first pixel.
Site cropped(Site site, const Extent& extent);

}  // namespace bandwright::internal
