#include "filter_sketch.h"

#include <algorithm>

#include "file_load.h"
#include "in_parallel.h"

namespace bandwright::cli {
namespace {

using namespace internal;

double bytes_in(const ImageInfo& info) {
  return static_cast<double>(info.planes()) * static_cast<double>(info.plane_bytes());
}

Workload chunk_workload(ImageTask& task, const ChunkFilter& filter, const Chunking& chunking,
                        const Limits& limits) {
  // The CPU's plan is kept for the work itself.
  if (limits.shares_host_memory)
    return FilterRunner(task, task.team.lead(), filter).plan_for(chunking.planes, false).workload;
  const ImageSchedule schedule =
      schedule_image(problem_of(filter, task.input.info(), chunking.planes, false), limits);
  require_memory("a chunk",
                 static_cast<Index>(chunking.chunk_bytes()) +
                     static_cast<Index>(schedule.scratch_bytes + schedule.table_bytes),
                 limits);
  return workload_of(schedule);
}

}  // namespace

Team team_for_filter(ImageTask& task, const ChunkFilter& filter, const Chunking& chunking,
                     const ImageOutput& output, int passes) {
  if (!task.choice.weighs_jobs()) return task.team;
  const ImageInfo& input = task.input.info();
  const double files = task.count_alike ? task.count_alike() : 1;
  const double chunks =
      files * passes * static_cast<double>(input.planes()) / static_cast<double>(chunking.planes);
  const auto workload = [&](const Limits& limits) {
    Workload whole = chunk_workload(task, filter, chunking, limits);
    whole.operations *= chunks;
    return whole;
  };
  const bool compresses = output.container == ImageContainer::png || output.container == ImageContainer::jpeg;
  JobSketch sketch{.workload = workload,
                   .input = input_load(task.input_path, bytes_in(input)),
                   .output = {files * bytes_in(output.info), compresses},
                   .files_at_once = static_cast<int>(std::min<double>(
                       files, std::min(task.team.lead().limits().host_threads, kMostFilesAtOnce))),
                   .has_chunks = chunking.slots > 1,
                   .pieces = task.count_alike ? files : static_cast<double>(chunking.count)};
  if (!task.count_alike) {
    const int slots = chunking.sharing_slots();
    sketch.room = {.pieces = static_cast<double>(slots),
                   .spare_bytes = (slots - chunking.slots) * chunking.chunk_bytes()};
  }
  sketch.input.bytes *= files * passes;
  return task.choice.team_for(sketch, task.team);
}

}  // namespace bandwright::cli
