#include "noise_filter.h"

#include <algorithm>
#include <limits>

#include "core/fail.h"
#include "core/stopwatch.h"
#include "files/file_name.h"
#include "mask_file.h"
#include "noise_report.h"
#include "noise_spectrum.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;
constexpr std::size_t kMostProducts = 32;

/// The first of the options that is given, if any is.
const char* option_in(const NoiseArguments& arguments) {
  if (arguments.has_notches()) return "--notch";
  if (arguments.mask) return "--mask";
  return arguments.saved_mask ? "--save-mask" : nullptr;
}

/// The default goes by the options, so that it does not depend on whether `--notch auto` finds anything.
Tone tone_before_search(const ImageTask& task, const Filtering& filtering, bool has_notches) {
  const ImageOptions& options = filtering.options;
  const ImageInfo output =
      plan_image_output(task.output, task.input.info(), task.arguments.format, options.normalize).info;
  const ImageOperation any_notch = Gains{.notches = {Notch{}}};
  return tone_for(has_notches ? any_notch : *filtering.operation, options, output);
}

struct ChosenNotches {
  std::vector<Notch> notches;
  std::vector<std::string> passes;
  Findings findings;
};

ChosenNotches choose_notches(const NoiseArguments& arguments, ImageTask& task) {
  const auto needs_fitting = [](const Notch& notch) { return notch == Notch{notch.fx, notch.fy}; };
  if (!arguments.finds_notches && std::ranges::none_of(arguments.notches, needs_fitting))
    return {.notches = arguments.notches};

  const MeasuredPower power = measure_power(task);
  const Stopwatch searching;
  ChosenNotches chosen{.passes = power.passes};
  for (const Notch& notch : arguments.notches) {
    const std::vector<Notch> fitted =
        needs_fitting(notch) ? fit_to_peak(power.spectrum, notch) : std::vector{notch};
    chosen.notches.insert(chosen.notches.end(), fitted.begin(), fitted.end());
  }
  if (arguments.finds_notches) {
    const std::vector<Peak> peaks = find_peaks(power.spectrum);
    for (const Peak& peak : peaks) chosen.notches.push_back(peak.notch);
    chosen.findings = {.notes = {peak_note(task.input.name(), peaks)}, .lists = {peak_list(peaks)}};
  }
  task.measures.times_ms.compute += searching.milliseconds();
  return chosen;
}

}  // namespace

NoiseFilter::NoiseFilter(NoiseArguments arguments, const Filtering& common, const ImageArguments& image,
                         ImageJob& job)
    : arguments_(std::move(arguments)), products_(kMostProducts, std::numeric_limits<std::size_t>::max()) {
  const char* const option = option_in(arguments_);
  if (option != nullptr && common.options.edge.value_or(Edge::wrap) != Edge::wrap)
    fail(kInvalid, "{} works on the picture's own grid of frequencies; give --edge wrap, or none", option);
  if (arguments_.saved_mask) {
    if (common.is_3d)
      fail(kInvalid, "--save-mask draws the gain of a plane, not of a volume; leave it or --3d out");
    check_mask_type(*arguments_.saved_mask);
    job.files_written.push_back(*arguments_.saved_mask);
  }
  if (arguments_.mask) mask_ = read_mask(*arguments_.mask, image, job);
}

void NoiseFilter::check_mask_size(const ImageTask& task) const {
  const ImageInfo& info = task.input.info();
  if (!arguments_.mask || (mask_->height == info.height && mask_->width == info.width)) return;
  fail(kInvalid, "{}: is {}x{}, but the mask {} is {}x{}; --save-mask writes one of the right size",
       task.input.name(), info.width, info.height, input_name(*arguments_.mask), mask_->width, mask_->height);
}

SharedOperation NoiseFilter::product(const SharedOperation& others, const Notches& notches) {
  const std::scoped_lock lock(mutex_);
  if (const SharedOperation* const known = products_.find({others, notches})) return *known;
  Gains own{.notches = notches};
  if (mask_) own.drawn = {mask_};
  auto operation = std::make_shared<const ImageOperation>(std::get<Gains>(*others) * own);
  products_.insert({others, notches}, operation, 0);
  return operation;
}

ImageWork NoiseFilter::plan(ImageTask& task, Filtering filtering) {
  if (option_in(arguments_) == nullptr) return plan_filter(task, filtering);
  check_mask_size(task);
  filtering.options.edge = Edge::wrap;
  filtering.options.tone = tone_before_search(task, filtering, arguments_.has_notches());
  ChosenNotches chosen = choose_notches(arguments_, task);
  filtering.operation = product(filtering.operation, chosen.notches);

  ImageWork work = plan_filter(task, filtering);
  work.passes.insert(work.passes.begin(), chosen.passes.begin(), chosen.passes.end());
  work.findings = std::move(chosen.findings);
  if (arguments_.saved_mask) {
    work.side_pictures.push_back(plan_saved_mask(*arguments_.saved_mask,
                                                 std::get<Gains>(*filtering.operation),
                                                 filtering.options.tone == Tone::mean, task));
  }
  return work;
}

}  // namespace bandwright::cli
