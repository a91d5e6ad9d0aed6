// The gains that `filter`'s options give, which may depend on a file's calibration.
#pragma once

#include <mutex>
#include <utility>

#include "core/recent_cache.h"
#include "filter_work.h"
#include "gain_options.h"

namespace bandwright::cli {

/// Safe to use from many threads.
class FilterGains {
 public:
  /// Checks the arguments and reads the kernel, which it notes in the job. `common` has no operation.
  FilterGains(GainArguments arguments, Filtering common, const ImageArguments& image, ImageJob& job);

  /// Its operation is `Gains`, and is shared by inputs of one calibration. May add a warning to the task.
  Filtering filtering_for(ImageTask& task);

 private:
  /// A pixel's width and height in micrometres, or zeros where no value is in those units.
  using PixelSize = std::pair<double, double>;

  [[nodiscard]] double z_spacing_for(ImageTask& task) const;
  [[nodiscard]] internal::Gains gains_for(const ImageTask& task, PixelSize pixel) const;

  GainArguments arguments_;
  Filtering common_;
  internal::Gains kernel_;
  std::mutex mutex_;
  internal::RecentCache<PixelSize, SharedOperation> operations_;
};

}  // namespace bandwright::cli
