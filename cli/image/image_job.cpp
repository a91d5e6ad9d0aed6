#include "image_job.h"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/fail.h"
#include "core/stopwatch.h"
#include "distinct_files.h"
#include "files/output_file.h"
#include "image_batch.h"
#include "image_steps.h"
#include "json_reports.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

std::vector<fs::path> outputs_of(const ImageArguments& arguments, const ImageJob& job) {
  std::vector<fs::path> outputs = job.files_written;
  if (!arguments.output.empty()) outputs.insert(outputs.begin(), arguments.output);
  return outputs;
}

/// Comes before the input is opened, which for a pipe waits for its writer.
void check_files(const ImageArguments& arguments, const ImageJob& job) {
  if (arguments.input.empty() || (arguments.output.empty() && job.needs_output))
    fail(kInvalid, "{} is required; give IN and OUT", arguments.input.empty() ? "IN" : "OUT");
  refuse_folders(arguments.input, arguments.output);
  if (!arguments.output.empty()) check_output_type(arguments, arguments.output);
  const std::vector<fs::path> outputs = outputs_of(arguments, job);
  const auto to_standard_output = std::ranges::count_if(outputs, is_standard_output);
  if (to_standard_output > 1) fail(kInvalid, "standard output can take only one picture; name a file");
  if (to_standard_output > 0 && !arguments.common.explain && isatty(STDOUT_FILENO) != 0)
    fail(kInvalid, "standard output is a terminal; pipe the picture to a program, or name a file");
  std::vector<fs::path> inputs = job.files_read;
  inputs.push_back(arguments.input);
  require_distinct_files(inputs, outputs);
}

/// The first `told` warnings have been printed.
void report(const CommonArguments& common, ImageResult result, std::size_t told, std::FILE* results) {
  if (!common.json) print(results, result.findings.listing);
  if (!common.quiet && !common.json) print(stderr, to_text(result));
  if (const auto warning = clip_warning(result)) result.warnings.push_back(*warning);
  print_warnings(std::span(result.warnings).subspan(told));
  if (common.json) print(results, to_json_line(result));
}

}  // namespace

void run_image_job(const ImageArguments& arguments, const ImageJob& job) {
  if (!arguments.batch.folder.empty()) {
    run_image_batch(arguments, job);
    return;
  }
  const Stopwatch whole;
  const CommonArguments& common = arguments.common;
  check_files(arguments, job);
  std::FILE* const results =
      std::ranges::any_of(outputs_of(arguments, job), is_standard_output) ? stderr : stdout;
  DeviceChoice choice(common.device, {.threads = common.threads});
  if (!job.shares_devices) choice.keep_one();

  const Stopwatch opening;
  const std::unique_ptr<ImageReader> input = open_image(InputFile(arguments.input));
  ImagePlans plans;
  ImageTask task{.arguments = arguments,
                 .output = arguments.output,
                 .input_path = arguments.input,
                 .input = *input,
                 .choice = choice,
                 .team = choice.team(),
                 .plans = plans,
                 .measures = {.times_ms = {.read = opening.milliseconds()}},
                 .warnings = job.warnings};
  const ImageWork work = plan_work(task, job.plan);

  std::optional<PendingPictures> pictures;
  if (!common.explain) pictures.emplace(task, work);
  print_warnings(task.warnings);
  if (common.explain) {
    const Explanation explanation = explanation_of(task, work);
    print_warnings(choice.warnings());
    print_explanation(explanation, common.json, results);
    return;
  }
  const std::size_t told = task.warnings.size();
  ImageResult result = pictures->write();
  result.measures.times_ms.total = whole.milliseconds();
  result.measures.devices = choice.all_shares(result.measures.devices);
  std::ranges::copy(choice.warnings(), std::back_inserter(result.warnings));
  report(common, std::move(result), told, results);
}

}  // namespace bandwright::cli
