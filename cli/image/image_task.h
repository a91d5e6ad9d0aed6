// One input of an image command, with all that the work on it may use.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "fft/fft_program.h"
#include "files/image/image_reader.h"
#include "image/image_program.h"
#include "image_options.h"
#include "image_result.h"
#include "plan_cache.h"

namespace bandwright::cli {

using ImageOperation = decltype(internal::ImageProblem::operation);
/// Files share plans only if they share this very pointer.
using SharedOperation = std::shared_ptr<const ImageOperation>;

/// All of a problem that can differ within one command.
struct FilterKey {
  SharedOperation operation;
  std::vector<internal::Index> lengths;
  internal::PixelLayout input;
  internal::PixelLayout output;
  Edge edge = Edge::reflect;
  Tone tone = Tone::automatic;
  double maximum = 0;
  std::optional<Missing> missing;
  double plane_spacing = 1;

  bool operator==(const FilterKey&) const = default;
};

using FilterPlan = LazyPlan<internal::ImageSchedule, internal::ImageProgram>;
using TransformPlan = LazyPlan<internal::FftSchedule, internal::FftProgram>;

/// The device must outlive them.
struct ImagePlans {
  RecentPlans<FilterKey, FilterPlan> filters;
  RecentPlans<internal::FftProblem, TransformPlan> transforms;
};

struct ImageTask {
  const ImageArguments& arguments;  ///< In a batch, its `input` and `output` are not this task's.
  std::filesystem::path output;     ///< Empty if the command was given no OUT.
  internal::ImageReader& input;
  internal::Device& device;
  ImagePlans& plans;
  internal::QueueOptions queue;
  /// In a batch, which has one bar for all files, it takes the share of the output that is done.
  std::function<void(double share)> progress;
  ImageMeasures measures;
  std::vector<std::string> warnings;  ///< Planning and running may both add to them. Each names a file.
};

}  // namespace bandwright::cli
