#include "sound_batch.h"

#include <span>
#include <utility>

#include "batch_plan.h"
#include "batch_result.h"
#include "batch_runner.h"
#include "core/decibels.h"
#include "core/fail.h"
#include "core/stopwatch.h"
#include "core/threads.h"
#include "files/file_name.h"
#include "json_reports.h"
#include "new_folders.h"
#include "normalizing.h"
#include "run/stage_times.h"
#include "sound_sketch.h"
#include "sound_steps.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

using namespace internal;

void explain(const SoundArguments& arguments, const BatchPlan& batch, const Team& team) {
  print_warnings(batch.warnings);
  const BatchItem& first = batch.items.front();
  BatchExplanation explanation{.first = explanation_of(*first.job, first.plan, team)};
  for (const BatchItem& item : batch.items) explanation.files.push_back({item.input, item.plan.output_path});
  print(stdout, arguments.common.json ? to_json_line(explanation) : to_text(explanation));
}

Team team_for(const SoundArguments& arguments, const BatchPlan& batch, DeviceChoice& choice) {
  std::vector<SoundFile> files;
  files.reserve(batch.items.size());
  for (const BatchItem& item : batch.items) files.push_back({item.input, item.job.get(), &item.plan});
  return place_sound(choice, files, arguments.normalize_dbfs ? 2 : 1).team;
}

BatchResult write_outputs(const SoundArguments& arguments, BatchPlan& batch, const Team& team, int threads) {
  NewFolders folders;
  folders.create(arguments.batch.folder);
  const BatchItem first = batch.items.front();
  PendingExports exports(first.job->exports, first.plan.output.rate, first.plan.precision);
  BatchResult result{.whole = {.name = output_name(arguments.batch.folder),
                               .filters = batch.filters,
                               .warnings = batch.warnings},
                     .skipped = batch.skipped};
  SoundResult& whole = result.whole;
  whole.warnings.insert(whole.warnings.end(), exports.warnings().begin(), exports.warnings().end());
  print_warnings(whole.warnings);

  BatchPass pass{
      .aim = BatchPass::Aim::measure, .threads = threads, .shows_progress = !arguments.common.quiet};
  Report measured;
  if (arguments.normalize_dbfs) {
    measured = merge_reports(run_batch_pass(batch, team, pass));
    pass.gain = normalizing_gain(measured, *arguments.normalize_dbfs);
    whole.normalize_gain_db = to_decibels(pass.gain);
    warn_of_lifted_limiter(*first.job, whole);
  }
  pass.aim = BatchPass::Aim::write;
  result.files = run_batch_pass(batch, team, pass);
  whole.report = merge_reports(result.files);
  add_times(whole.report.times_ms, measured.times_ms);
  for (const BatchItem& item : batch.items) result.inputs.push_back(item.plan.input.name);
  if (!result.files.empty()) {
    exports.finish();
    folders.keep();
  }
  return result;
}

void report(const SoundArguments& arguments, const BatchPlan& batch, BatchResult result) {
  result.failures = batch.failures;
  if (!arguments.common.quiet && !arguments.common.json) print(stderr, summary_of(result));
  // One cure for all, so that the files keep their levels among themselves.
  const std::vector<double> gains_db =
      batch.items.empty() ? std::vector<double>() : batch.items.front().job->gains_db;
  if (const auto warning = clip_warning(result.whole, gains_db, arguments.normalize_dbfs))
    print_warning(result.whole.warnings.emplace_back(*warning));
  if (batch.album && !batch.failures.empty() && !batch.items.empty()) {
    print_warning(
        result.whole.warnings.emplace_back("the tracks beside one that failed may lack its sound at their "
                                           "joins; mend it, and do the whole album again"));
  }
  if (arguments.common.json) print(stdout, to_json_line(result));
}

}  // namespace

void run_sound_batch(const SoundArguments& arguments, const JobMaker& make_job) {
  const Stopwatch stopwatch;
  // Files are read and written by the host, whichever device filters them.
  const int threads = threads_for(arguments.common.threads);
  BatchPlan batch = plan_batch(arguments, make_job, threads);
  if (batch.items.empty() && batch.failures.size() == 1)
    fail(ErrorCode::invalid_data, "{}", batch.failures.front().message);
  DeviceChoice choice(arguments.common.device, {.threads = threads});
  const Team team = team_for(arguments, batch, choice);

  print_failures(batch.failures);
  const std::size_t told = batch.failures.size();
  if (arguments.common.explain) {
    if (!batch.items.empty()) explain(arguments, batch, team);
    print_warnings(choice.warnings());
  } else {
    BatchResult result;
    if (!batch.items.empty()) result = write_outputs(arguments, batch, team, threads);
    add_device_outcome(choice, result.whole);
    result.whole.report.times_ms.total = stopwatch.milliseconds();
    report(arguments, batch, std::move(result));
    print_failures(std::span(batch.failures).subspan(told));
  }
  require_no_failures(batch.failures.size(), batch.items.size());
}

}  // namespace bandwright::cli
