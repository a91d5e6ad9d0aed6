// One input of an image command, with all that the work on it may use.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "fft/fft_program.h"
#include "files/image/image_reader.h"
#include "image/image_program.h"
#include "image/image_workload.h"
#include "image_options.h"
#include "image_result.h"
#include "plan_cache.h"
#include "run/device_choice.h"

namespace bandwright::cli {

using internal::ImageOperation;
/// Files share plans only if they share this very pointer.
using SharedOperation = std::shared_ptr<const ImageOperation>;

/// All of a problem that can differ within one command.
struct FilterKey {
  const internal::Device* device = nullptr;
  SharedOperation operation;
  std::vector<internal::Index> lengths;
  internal::PixelLayout input;
  internal::PixelLayout output;
  Edge edge = Edge::reflect;
  Tone tone = Tone::automatic;
  double maximum = 0;
  std::optional<Missing> missing;
  double z_spacing = 1;

  bool operator==(const FilterKey&) const = default;
};

class FilterPlan : public LazyPlan<internal::ImageSchedule, internal::ImageProgram> {
 public:
  explicit FilterPlan(internal::ImageSchedule&& schedule)
      : FilterPlan(workload_of(schedule), std::move(schedule)) {}

  const internal::Workload workload;

 private:
  FilterPlan(internal::Workload work, internal::ImageSchedule&& schedule)
      : LazyPlan(std::move(schedule)), workload(std::move(work)) {}
};

using TransformPlan = LazyPlan<internal::FftSchedule, internal::FftProgram>;

/// The devices must outlive them.
struct ImagePlans {
  RecentPlans<FilterKey, FilterPlan> filters;
  RecentPlans<std::pair<const internal::Device*, internal::FftProblem>, TransformPlan> transforms;
};

struct ImageTask {
  const ImageArguments& arguments;  ///< In a batch, its `input` and `output` are not this task's.
  std::filesystem::path output;     ///< Empty if the command was given no OUT.
  std::filesystem::path input_path;
  internal::ImageReader& input;
  internal::DeviceChoice& choice;
  internal::Team team;  ///< For `auto` the CPU, until a planner has weighed the work.
  ImagePlans& plans;
  internal::QueueOptions queue;
  /// In a batch, which has one bar for all files, it takes the share of the output that is done.
  std::function<void(double share)> progress;
  /// In a batch, about how many of its pictures, this one included, have this one's size and type.
  std::function<double()> count_alike;
  ImageMeasures measures;
  std::vector<std::string> warnings;  ///< Planning and running may both add to them. Each names a file.
};

}  // namespace bandwright::cli
