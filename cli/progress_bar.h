#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/integers.h"

namespace bandwright::cli {

/// One line on stderr that is redrawn a few times a second and erased at the end. It draws nothing unless
/// it is `wanted` and stderr is a terminal. Without a `total` it shows the time done so far.
class ProgressBar {
 public:
  ProgressBar(bool wanted, std::string activity, int rate, std::optional<internal::Index> total);
  /// For work that is not counted in frames. It shows only the percentage.
  ProgressBar(bool wanted, std::string activity);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  [[nodiscard]] bool is_visible() const { return visible_; }

  /// Calls must not overlap.
  void update(internal::Index frames);
  /// The same, from 0 to 1, where there is a total.
  void update_share(double share);

 private:
  void draw(internal::Index frames);

  bool visible_;
  std::string activity_;
  int rate_;  ///< 0 if no times are shown.
  std::optional<internal::Index> total_;
  std::chrono::steady_clock::time_point drawn_at_;
  std::size_t drawn_width_ = 0;
  int redraws_ = 0;
};

}  // namespace bandwright::cli
