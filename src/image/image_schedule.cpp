#include "image/image_schedule.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "image/deconvolution_route.h"
#include "image/hole_filler.h"
#include "image/spectral_route.h"
#include "image/stencil_route.h"
#include "image/summaries.h"

namespace bandwright::internal {
namespace {

/// The rounding noise that transforms leave of a flat picture, for each unit of its level.
double noise_of(const ImageProblem& problem) {
  if (is_stencil(problem) && !problem.may_miss_pixels()) return 0;
  double gain = 1;
  if (const auto* gains = std::get_if<Gains>(&problem.operation); gains != nullptr && gains->kernel) {
    gain = std::transform_reduce(gains->kernel->values.begin(), gains->kernel->values.end(), 0.0, std::plus{},
                                 [](double tap) { return std::abs(tap); });
  }
  return gain * (problem.precision() == Precision::float32 ? 0x1p-19 : 0x1p-48);
}

/// What `Tone::mean` has to put back.
double lost_mean_of(const ImageProblem& problem) {
  if (problem.tone() != Tone::mean || std::holds_alternative<Deblur>(problem.operation)) return 0;
  const auto* gains = std::get_if<Gains>(&problem.operation);
  return 1 - (gains != nullptr ? gain_of_mean(*gains) : 0);
}

class Planner {
 public:
  Planner(const ImageProblem& problem, const Limits& limits) : problem_(problem), builder_(problem, limits) {
    if (problem.may_miss_pixels()) holes_.emplace(builder_);
    if (const auto* deblur = std::get_if<Deblur>(&problem.operation)) {
      deconvolution_.emplace(builder_, *deblur);
    } else if (is_stencil(problem)) {
      builder_.expect_reals(problem.height() * std::max(problem.width(), kWidestRun));
    } else {
      spectral_ = make_route(builder_, std::get<Gains>(problem.operation), problem.edge(), problem.extent());
      const Sides& sides = spectral_->sides();
      builder_.schedule().periods = {sides.down.period(), sides.across.period()};
      builder_.schedule().depth_period = sides.deep.period();
    }
    builder_.cut_into_chunks();
  }

  ImageSchedule plan() && {
    if (deconvolution_) deconvolution_->add_preparation();
    builder_.begin_round();
    const Site input = builder_.caller_site(Site::Kind::input);
    const Site source = holes_ ? holes_->add_filling(input) : input;
    const Delivery last{.to = builder_.caller_site(Site::Kind::output),
                        .finish = {.metered = problem_.metered},
                        .levels = {.maximum = problem_.maximum()}};
    if (problem_.options.normalize) {
      // The range is known only when every plane is done, so all are kept until then.
      const Site results = builder_.reserve(problem_.extent(), Site::Kind::kept);
      add_operation(source, {.to = results});
      const Delivery stretched = add_range(source, results, last);
      builder_.begin_round();
      keeping_missing([&] { add_copy(builder_, results, stretched); });
    } else {
      keeping_missing([&] { add_operation(source, last); });
    }
    return std::move(builder_).finish();
  }

 private:
  void add_operation(const Site& source, Delivery delivery) {
    delivery.finish.magnitude = problem_.tone() == Tone::magnitude;
    const double lost_mean = lost_mean_of(problem_);
    const bool keeps_mean = lost_mean != 0 && spectral_ && spectral_->can_keep_mean();
    if (lost_mean != 0 && !keeps_mean) {
      delivery.finish.adds_mean = true;
      delivery.levels.mean_factor = lost_mean / static_cast<double>(problem_.extent().pixels());
      delivery.summaries = add_whole_summaries(builder_, source);
    }
    if (deconvolution_) {
      deconvolution_->add_steps(source, delivery);
    } else if (spectral_) {
      spectral_->add_filter(spectral_->add_mask(std::get<Gains>(problem_.operation), keeps_mean), source,
                            delivery);
    } else {
      add_stencil(builder_, source, delivery);
    }
  }

  /// Returns the delivery, stretched over that range.
  Delivery add_range(const Site& source, const Site& results, Delivery delivery) {
    const std::array rows = {add_row_summaries(builder_, results, Site::Kind::kept),
                             add_row_summaries(builder_, source, Site::Kind::kept)};
    builder_.begin_round(ImageRound::Kind::range);
    Site merged = delivery.summaries = reserve_summaries(builder_, 2, 1, Site::Kind::work);
    for (Site all : rows) {
      all.planes.width *= problem_.planes();
      add_merge(builder_, all, merged);
      merged.planes.offset += SummaryPass::kReals;
    }
    delivery.finish.stretched = true;
    delivery.levels.mean_factor = noise_of(problem_) / static_cast<double>(count_elements(problem_.lengths));
    return delivery;
  }

  void keeping_missing(const auto& write_output) {
    if (!problem_.keeps_missing()) return write_output();
    Site original = builder_.caller_site(Site::Kind::input);
    if (problem_.in_place) original = add_saved_copy(builder_, original);
    write_output();
    builder_.add({.rule = PointRule::restore}, original, builder_.caller_site(Site::Kind::output));
  }

  const ImageProblem& problem_;
  ScheduleBuilder builder_;
  std::optional<HoleFiller> holes_;
  std::optional<DeconvolutionRoute> deconvolution_;
  std::unique_ptr<SpectralRoute> spectral_;
};

void describe(const ImageStage& stage, std::vector<std::string>& lines) {
  const std::string prefix = stage.fills_holes   ? "while pixels are missing: "
                             : stage.repeats > 1 ? fmt::format("{} times: ", stage.repeats)
                                                 : "";
  for (const auto& step : stage.steps) {
    if (const auto* transform = std::get_if<FftSchedule>(&step)) {
      for (const std::string& line : describe(*transform)) lines.push_back(prefix + line);
    } else {
      lines.push_back(prefix + describe(std::get<ImageStep>(step).pass));
    }
  }
}

}  // namespace

Index ImageSchedule::stored_reals() const {
  return std::transform_reduce(stored.begin(), stored.end(), Index{0}, std::plus{},
                               [](const StoredGains& gains) { return gains.reals(); });
}

ImageSchedule schedule_image(const ImageProblem& problem, const Limits& limits) {
  check_problem(problem);
  check_precision(problem.precision(), limits);
  return Planner(problem, limits).plan();
}

std::vector<std::string> describe(const ImageSchedule& schedule) {
  std::vector<std::string> lines;
  for (const ImageRound& round : schedule.rounds) {
    // The stages that fill holes differ only in their blurs.
    bool has_filled = false;
    for (const ImageStage& stage : round.stages) {
      if (!stage.fills_holes || !std::exchange(has_filled, true)) describe(stage, lines);
    }
  }
  return lines;
}

}  // namespace bandwright::internal
