#pragma once

#include <functional>

#include "device/device.h"
#include "run/report.h"

namespace bandwright::cli {

/// Each enqueues its work.
struct Stages {
  std::function<void()> upload;
  std::function<void()> compute;
  std::function<void()> download;
};

/// Runs the three in turn, and waits for them. Gives only their times.
internal::StageTimes time_stages(internal::Queue& queue, const Stages& stages);

/// All but `write` and `total`, which are taken once for the whole job.
void add_times(internal::StageTimes& sum, const internal::StageTimes& part);

}  // namespace bandwright::cli
