#include "image/image_workload.h"

namespace bandwright::internal {
namespace {

// An unfused pass goes through memory.
constexpr double kTripOperations = 8;

class Counter {
 public:
  explicit Counter(const ImageSchedule& schedule) : schedule_(schedule) {}

  Workload count() && {
    for (const ImageRound& round : schedule_.rounds) {
      const Index planes = round.kind == ImageRound::Kind::chunks ? schedule_.planes : schedule_.depth;
      for (const ImageStage& stage : round.stages) {
        if (stage.fills_holes) continue;
        planes_ = static_cast<double>(planes * stage.repeats);
        for (const auto& step : stage.steps) std::visit([&](const auto& kind) { add(kind); }, step);
      }
    }
    return std::move(workload_);
  }

 private:
  void add(const ImageStep& step) {
    const double pixels = static_cast<double>(schedule_.pixels) / static_cast<double>(schedule_.planes);
    double operations = pixels * kElementOperations;
    if (const auto* pass = std::get_if<PlanePass>(&step.pass)) operations = plane_operations(*pass);
    if (const auto* pass = std::get_if<StencilPass>(&step.pass))
      operations += pixels * pass->height * pass->width / 4;
    workload_.add(step.pass, planes_ * operations);
  }

  void add(const FftSchedule& transform) {
    for (const Sweep& sweep : transform.sweeps) {
      double chunks = planes_ / static_cast<double>(schedule_.depth);
      for (const BatchLoop& loop : sweep.loops)
        chunks *= static_cast<double>(loop.count) / static_cast<double>(loop.step);
      for (const FftStep& step : sweep.steps) {
        double points = chunks * step.pass.points;
        for (const LineAxis& axis : step.geometry.axes) points *= static_cast<double>(axis.count);
        workload_.operations +=
            points *
            ((step.pass.filtered ? 2 : 1) * transform_operations(step.pass.points) + kTripOperations);
      }
      for (const Pass& pass : passes_of(sweep)) workload_.add(pass, 0);
    }
  }

  double plane_operations(const PlanePass& pass) {
    using enum PlanePass::Step;
    if (pass.step != columns) row_length_ = pass.length;
    const double lines = (pass.step == columns ? row_length_ : static_cast<double>(schedule_.height)) / 2;
    const int transforms =
        (pass.step == columns || pass.step == rows_turn ? 2 : 1) * (pass.points > pass.length ? 2 : 1);
    return lines * transforms * pass.points * transform_operations(pass.points);
  }

  const ImageSchedule& schedule_;
  double planes_ = 1;      // That go through the stage in hand, times its repeats.
  double row_length_ = 0;  // Of the last pass over rows.
  Workload workload_;
};

}  // namespace

Workload workload_of(const ImageSchedule& schedule) { return Counter(schedule).count(); }

}  // namespace bandwright::internal
