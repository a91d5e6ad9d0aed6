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

/// Those from `compile` to `download`. It leaves the others to the threads that read and write.
void add_device_times(internal::StageTimes& sum, const internal::StageTimes& part);

/// All but `write` and `total`, which are taken once for the whole job.
void add_times(internal::StageTimes& sum, const internal::StageTimes& part);

}  // namespace bandwright::cli
