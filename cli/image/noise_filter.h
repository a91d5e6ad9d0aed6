// What `--notch`, `--mask` and `--save-mask` add to a filter.
#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "core/recent_cache.h"
#include "filter_work.h"
#include "noise_options.h"

namespace bandwright::cli {

/// Safe to use from many threads.
class NoiseFilter {
 public:
  /// Checks the arguments and reads the mask. Notes both masks' files in the job.
  NoiseFilter(NoiseArguments arguments, const Filtering& common, const ImageArguments& image, ImageJob& job);

  /// As `plan_filter`, for an operation that is `Gains`. It reads the input if a notch must be found or
  /// fitted.
  ImageWork plan(ImageTask& task, Filtering filtering);

 private:
  using Notches = std::vector<internal::Notch>;

  void check_mask_size(const ImageTask& task) const;
  /// Inputs with the same gains and notches get the same pointer, and so share plans.
  SharedOperation product(const SharedOperation& others, const Notches& notches);

  NoiseArguments arguments_;
  std::shared_ptr<const internal::DrawnGains> mask_;
  std::mutex mutex_;
  internal::RecentCache<std::pair<SharedOperation, Notches>, SharedOperation> products_;
};

}  // namespace bandwright::cli
