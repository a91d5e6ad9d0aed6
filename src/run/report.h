#pragma once

#include <string>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

struct DeviceShare {
  std::string id;
  std::string name;
  double share = 0;  ///< Of the work, from 0 to 1.
};

/// Each stage's time is summed over chunks that overlap, so together they may exceed `total`.
struct StageTimes {
  double read = 0;
  double compile = 0;
  double upload = 0;
  double compute = 0;
  double download = 0;
  double write = 0;
  double total = 0;
};

struct Report {
  std::vector<DeviceShare> devices;
  StageTimes times_ms;
  Index frames_read = 0;
  Index frames_written = 0;
  std::vector<double> peaks;   ///< Per output channel, before clipping, at full scale 1.
  std::vector<Index> clipped;  ///< Per output channel: samples saturated, or beyond 1 before a soft clip.
};

}  // namespace bandwright::internal
