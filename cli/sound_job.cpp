#include "sound_job.h"

#include <array>

#include "batch_files.h"
#include "core/decibels.h"
#include "core/stopwatch.h"
#include "core/threads.h"
#include "files/file_name.h"
#include "files/sound_file.h"
#include "live_job.h"
#include "normalizing.h"
#include "progress_bar.h"
#include "run/stage_times.h"
#include "run/stream.h"
#include "sound_batch.h"
#include "sound_plan.h"
#include "sound_result.h"
#include "sound_sketch.h"
#include "sound_steps.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

using namespace internal;

Report run_pass(const SoundArguments& arguments, const SoundJob& job, const SoundPlan& plan,
                Placement& placement, const char* activity, Source& source, Sink& sink) {
  ProgressBar bar(!arguments.common.quiet, activity, plan.output.rate, plan.output.frames);
  StreamOptions options = plan.frames;
  options.progress = [&bar](Index frames) { bar.update(frames); };
  TeamProgram program(placement.team, [&](const Limits& limits) {
    return limits.shares_host_memory && placement.cpu_schedule ? *placement.cpu_schedule
                                                               : schedule_of(job, plan, limits);
  });
  placement.cpu_schedule.reset();  // A second pass has another gain.
  return stream(placement.team, program, source, sink, options);
}

SoundResult write_outputs(const SoundArguments& arguments, const SoundJob& job, SoundPlan plan,
                          Placement& placement, std::unique_ptr<Source> source) {
  // Every output is opened first, so that a bad path is found before the long work and before any warning.
  PendingExports exports(job.exports, plan.output.rate, plan.precision);
  const std::unique_ptr<Sink> sink = create_sound(arguments.output, plan.output, read_tags(arguments.input),
                                                  threads_for(arguments.common.threads));
  SoundResult result = begin_result(job, plan, exports);

  Report measured;
  if (arguments.normalize_dbfs) {
    DiscardingSink nowhere;
    measured = run_pass(arguments, job, plan, placement, "Measuring", *source, nowhere);
    plan.encoding.gain = normalizing_gain(measured, *arguments.normalize_dbfs);
    result.normalize_gain_db = to_decibels(plan.encoding.gain);
    warn_of_lifted_limiter(job, result);
    source = feed(plan, reopen_sound(arguments.input, plan.input.shape()));
  }
  result.report = run_pass(arguments, job, plan, placement, "Filtering", *source, *sink);
  add_times(result.report.times_ms, measured.times_ms);
  result.shape.frames = result.report.frames_written;

  sink->finish();
  exports.finish();
  return result;
}

}  // namespace

void run_sound_job(const SoundArguments& arguments, const JobMaker& make_job,
                   const RecordingShape& expected) {
  if (is_live(arguments)) {
    run_live_job(arguments, make_job, expected);
    return;
  }
  if (!arguments.batch.folder.empty()) {
    run_sound_batch(arguments, make_job);
    return;
  }
  const Stopwatch stopwatch;
  refuse_folders(arguments.input, arguments.output);
  check_streams(arguments);
  std::unique_ptr<Source> source = open_sound(arguments.input);
  const SoundInput input{source->shape(), input_name(arguments.input)};
  SoundJob job = make_job(input);
  check_files(arguments, job);
  const SoundPlan plan = make_plan(arguments, job, input, arguments.output);
  DeviceChoice choice(arguments.common.device, {.threads = arguments.common.threads});
  Placement placement = place_sound(choice, std::array{SoundFile{arguments.input, &job, &plan}},
                                    arguments.normalize_dbfs ? 2 : 1);
  if (auto warning = lfe_warning(job, plan)) job.warnings.push_back(std::move(*warning));
  if (arguments.common.explain) {
    explain(arguments, job, explanation_of(job, plan, placement.team));
    print_warnings(choice.warnings());
    return;
  }
  std::FILE* const json = json_stream(arguments, job);
  SoundResult result = write_outputs(arguments, job, plan, placement, feed(plan, std::move(source)));
  result.report.times_ms.total = stopwatch.milliseconds();
  add_device_outcome(choice, result);
  report(arguments, job, std::move(result), json);
}

}  // namespace bandwright::cli
