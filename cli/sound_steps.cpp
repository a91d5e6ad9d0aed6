#include "sound_steps.h"

#include <unistd.h>

#include <algorithm>

#include "core/fail.h"
#include "distinct_files.h"
#include "files/file_name.h"
#include "files/output_file.h"
#include "json_reports.h"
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

}  // namespace

std::FILE* json_stream(const SoundArguments& arguments, const SoundJob& job) {
  return std::ranges::any_of(outputs_of(arguments, job), is_standard_output) ? stderr : stdout;
}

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
  print_warnings(job.warnings);
  print_explanation(explanation, arguments.common.json, json_stream(arguments, job));
}

SoundResult begin_result(const SoundJob& job, const SoundPlan& plan, const PendingExports& exports) {
  SoundResult result{.name = output_name(plan.output_path),
                     .shape = plan.output,
                     .precision = plan.precision,
                     .filters = job.filter_reports,
                     .warnings = job.warnings};
  result.warnings.insert(result.warnings.end(), exports.warnings().begin(), exports.warnings().end());
  print_warnings(result.warnings);
  return result;
}

void add_device_outcome(const DeviceChoice& choice, SoundResult& result) {
  result.report.devices = choice.all_shares(result.report.devices);
  for (const std::string& warning : choice.warnings()) print_warning(result.warnings.emplace_back(warning));
}

void report(const SoundArguments& arguments, const SoundJob& job, SoundResult result, std::FILE* json) {
  if (!arguments.common.quiet && !arguments.common.json) print(stderr, summary_of(result, job.channel_names));
  if (const auto warning = clip_warning(result, job.gains_db, arguments.normalize_dbfs))
    print_warning(result.warnings.emplace_back(*warning));
  if (arguments.common.json) print(json, to_json_line(result));
}

}  // namespace bandwright::cli
