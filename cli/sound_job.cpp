#include "sound_job.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/fail.h"
#include "distinct_files.h"
#include "explanation.h"
#include "files/file_name.h"
#include "files/sound_file.h"
#include "json_reports.h"
#include "normalizing.h"
#include "progress_bar.h"
#include "run/registry.h"
#include "run/stream.h"
#include "sound_batch.h"
#include "sound_plan.h"
#include "sound_result.h"
#include "stage_times.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

std::vector<fs::path> outputs_of(const SoundArguments& arguments, const SoundJob& job) {
  std::vector<fs::path> outputs = paths_of(job.exports);
  outputs.push_back(arguments.output);
  return outputs;
}

/// To be asked before the outputs are written, since one that replaces a file has a new inode.
std::FILE* json_stream(const SoundArguments& arguments, const SoundJob& job) {
  return std::ranges::any_of(outputs_of(arguments, job), is_standard_output) ? stderr : stdout;
}

/// Comes before the input is opened, which for a pipe waits for its writer.
void check_streams(const SoundArguments& arguments) {
  constexpr auto kInvalid = ErrorCode::invalid_argument;
  if (arguments.output.empty()) {
    fail(kInvalid, "{} is required; give IN and OUT", arguments.input.empty() ? "IN" : "OUT");
  }
  std::error_code missing;  // Opening it will say so.
  if (arguments.normalize_dbfs && (arguments.input == "-" || fs::is_other(arguments.input, missing))) {
    fail(kInvalid,
         "{}: --normalize reads its input twice, so it cannot take a pipe; name a file, or use --gain",
         input_name(arguments.input));
  }
  if (arguments.input == "-" && isatty(STDIN_FILENO) != 0) {
    fail(kInvalid, "standard input is a terminal; pipe a WAV into it, or name a file");
  }
  if (is_standard_output(arguments.output) && !arguments.common.explain && isatty(STDOUT_FILENO) != 0) {
    fail(kInvalid, "standard output is a terminal; pipe it to a program, or name a file");
  }
}

void check_files(const SoundArguments& arguments, const SoundJob& job) {
  std::vector<fs::path> inputs = job.files_read;
  inputs.push_back(arguments.input);
  require_distinct_files(inputs, outputs_of(arguments, job));
}

void explain(const SoundArguments& arguments, const SoundJob& job, const Explanation& explanation) {
  for (const std::string& warning : job.warnings) print_warning(warning);
  if (arguments.common.json) {
    print(json_stream(arguments, job), to_json_line(explanation));
  } else {
    print(stdout, to_text(explanation));
  }
}

Report run_pass(const SoundArguments& arguments, const SoundJob& job, const SoundPlan& plan, Device& device,
                const char* activity, Source& source, Sink& sink) {
  ProgressBar bar(!arguments.common.quiet, activity, plan.output.rate, plan.output.frames);
  StreamOptions options = plan.frames;
  options.progress = [&bar](Index frames) { bar.update(frames); };
  return stream(device, schedule_of(job, plan, device), source, sink, options);
}

SoundResult write_outputs(const SoundArguments& arguments, const SoundJob& job, SoundPlan plan,
                          Device& device, std::unique_ptr<Source> source) {
  // Every output is opened first, so that a bad path is found before the long work and before any warning.
  PendingExports exports(job.exports, plan.output.rate, plan.precision);
  const std::unique_ptr<Sink> sink = create_sound(arguments.output, plan.output, read_tags(arguments.input));
  SoundResult result{.name = output_name(arguments.output),
                     .shape = plan.output,
                     .precision = plan.precision,
                     .filters = job.filter_reports,
                     .warnings = job.warnings};
  result.warnings.insert(result.warnings.end(), exports.warnings().begin(), exports.warnings().end());
  for (const std::string& warning : result.warnings) print_warning(warning);

  Report measured;
  if (arguments.normalize_dbfs) {
    DiscardingSink nowhere;
    measured = run_pass(arguments, job, plan, device, "Measuring", *source, nowhere);
    plan.encoding.gain = normalizing_gain(measured, *arguments.normalize_dbfs);
    result.normalize_gain_db = 20 * std::log10(plan.encoding.gain);
    source = feed(plan, reopen_sound(arguments.input, plan.input.shape()));
  }
  result.report = run_pass(arguments, job, plan, device, "Filtering", *source, *sink);
  add_times(result.report.times_ms, measured.times_ms);
  result.shape.frames = result.report.frames_written;

  sink->finish();
  exports.finish();
  return result;
}

void report(const SoundArguments& arguments, const SoundJob& job, SoundResult result, std::FILE* json) {
  if (!arguments.common.quiet && !arguments.common.json) print(stderr, summary_of(result, job.channel_names));
  if (const auto warning = clip_warning(result, job.gains_db, arguments.normalize_dbfs)) {
    print_warning(*warning);
    result.warnings.push_back(*warning);
  }
  if (arguments.common.json) print(json, to_json_line(result));
}

}  // namespace

void run_sound_job(const SoundArguments& arguments, const JobMaker& make_job) {
  if (!arguments.batch.folder.empty()) {
    run_sound_batch(arguments, make_job);
    return;
  }
  const auto start = std::chrono::steady_clock::now();
  check_streams(arguments);
  std::unique_ptr<Source> source = open_sound(arguments.input);
  const SoundInput input{source->shape(), input_name(arguments.input)};
  SoundJob job = make_job(input);
  check_files(arguments, job);
  const SoundPlan plan = make_plan(arguments, job, input, arguments.output);
  const ChosenDevice chosen = open_device(arguments.common.device, {.threads = arguments.common.threads});
  if (auto warning = lfe_warning(job, plan)) job.warnings.push_back(std::move(*warning));
  if (arguments.common.explain) {
    explain(arguments, job, explanation_of(job, plan, chosen));
    return;
  }
  std::FILE* const json = json_stream(arguments, job);
  SoundResult result = write_outputs(arguments, job, plan, *chosen.device, feed(plan, std::move(source)));
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  result.report.times_ms.total = elapsed.count();
  report(arguments, job, std::move(result), json);
}

}  // namespace bandwright::cli
