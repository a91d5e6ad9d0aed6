#include "sound_sketch.h"

#include <algorithm>
#include <map>

#include "file_load.h"
#include "files/file_name.h"
#include "in_parallel.h"

namespace bandwright::cli {
namespace {

using namespace internal;

double bytes_in(const StreamShape& shape) {
  return static_cast<double>(shape.frames.value_or(0)) * static_cast<double>(shape.frame_bytes());
}

void add_load(FileLoad& sum, const FileLoad& part) {
  if (part.bytes > sum.bytes) sum.is_compressed = part.is_compressed;
  sum.bytes += part.bytes;
}

/// Files with the same filters are planned once, but each has its own blocks.
Workload workload_of(std::span<const SoundFile> files, int passes, const Limits& limits,
                     std::optional<Schedule>& cpu_schedule) {
  std::map<const SoundJob*, std::pair<Schedule, Index>> jobs;
  for (const SoundFile& file : files) {
    const auto [place, is_new] = jobs.try_emplace(file.job);
    auto& [schedule, frames] = place->second;
    if (is_new) {
      Schedule whole = schedule_of(*file.job, *file.plan, limits);
      schedule = without_contents(whole);
      if (limits.shares_host_memory && files.size() == 1) cpu_schedule = std::move(whole);
    }
    frames += passes * round_up(file.plan->output.frames.value_or(0), schedule.hop);
  }
  Workload workload;
  for (const auto& [job, planned] : jobs) workload += internal::workload_of(planned.first, planned.second);
  return workload;
}

}  // namespace

Placement place_sound(DeviceChoice& choice, std::span<const SoundFile> files, int passes) {
  const Team& team = choice.team();
  Placement placement{.team = team};
  if (!choice.is_auto()) return placement;
  const auto workload = [&](const Limits& limits) {
    return workload_of(files, passes, limits, placement.cpu_schedule);
  };
  JobSketch sketch{.workload = workload,
                   .files_at_once = static_cast<int>(std::clamp<Index>(
                       std::ssize(files), 1, std::min(team.lead().limits().threads, kMostFilesAtOnce)))};
  for (const SoundFile& file : files) {
    FileLoad input = input_load(file.input, bytes_in(file.plan->input));
    input.bytes *= passes;
    add_load(sketch.input, input);
    add_load(sketch.output, {bytes_in(file.plan->output), extension_of(file.plan->output_path) == ".flac"});
  }
  if (sketch.input.bytes > 0) {
    placement.team = choice.team_for(sketch, team);
  } else {
    placement.team.reason = "the input does not tell its length, so a GPU's start-up may never pay";
  }
  return placement;
}

}  // namespace bandwright::cli
