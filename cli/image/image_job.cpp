#include "image_job.h"

#include <unistd.h>

#include <optional>
#include <utility>

#include "core/fail.h"
#include "core/stopwatch.h"
#include "distinct_files.h"
#include "files/file_name.h"
#include "json_reports.h"
#include "run/registry.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

/// Comes before the input is opened, which for a pipe waits for its writer.
void check_output(const ImageArguments& arguments) {
  if (container_of(arguments.output) != ImageContainer::jpeg && arguments.quality) {
    fail(kInvalid, "--quality is for JPEG; leave it out with {}", output_name(arguments.output));
  }
  if (is_standard_output(arguments.output) && !arguments.common.explain && isatty(STDOUT_FILENO) != 0) {
    fail(kInvalid, "standard output is a terminal; pipe the picture to a program, or name a file");
  }
}

/// A doubt about how the input was read may be the real cause of a refusal.
ImageWork plan_for(const ImagePlanner& plan, const LoadedImage& input, internal::Device& device) {
  try {
    return plan(input.image, device);
  } catch (const Error& error) {
    if (input.warnings.empty()) throw;
    fail(error.code(), "{} (note that {})", error.what(), input.warnings.front());
  }
}

void explain(const ImageArguments& arguments, const ImageInfo& input, const ImageWork& work,
             const ChosenDevice& chosen, std::FILE* json) {
  const Explanation explanation{.input = describe_image(input_name(arguments.input), input),
                                .output = describe_image(output_name(arguments.output), work.output.info),
                                .device = chosen.device->info(),
                                .reason = chosen.reason,
                                .precision = work.precision,
                                .passes = work.passes};
  if (arguments.common.json) {
    print(json, to_json_line(explanation));
  } else {
    print(stdout, to_text(explanation));
  }
}

void report(const CommonArguments& common, ImageResult result, std::FILE* json) {
  if (!common.quiet && !common.json) print(stderr, to_text(result));
  if (const auto warning = clip_warning(result)) {
    print_warning(*warning);
    result.warnings.push_back(*warning);
  }
  if (common.json) print(json, to_json_line(result));
}

}  // namespace

void run_image_job(const ImageArguments& arguments, const ImagePlanner& plan,
                   std::vector<std::filesystem::path> files_read) {
  const Stopwatch whole;
  const CommonArguments& common = arguments.common;
  check_output(arguments);
  files_read.push_back(arguments.input);
  require_distinct_files(files_read, {arguments.output});
  std::FILE* const json = is_standard_output(arguments.output) ? stderr : stdout;
  const ChosenDevice chosen = open_device(common.device, {.threads = common.threads});

  const Stopwatch reading;
  LoadedImage loaded = read_image(InputFile(arguments.input));
  auto& [input, warnings] = loaded;
  const double read_ms = reading.milliseconds();
  ImageWork work = plan_for(plan, loaded, *chosen.device);
  work.output.quality = arguments.quality.value_or(work.output.quality);
  warnings.insert(warnings.end(), work.output.warnings.begin(), work.output.warnings.end());

  // Opened now, so that a bad path is found before the long work and before any warning.
  std::optional<OutputFile> file;
  if (!common.explain) file.emplace(arguments.output);
  for (const std::string& warning : warnings) print_warning(warning);
  if (common.explain) {
    explain(arguments, input.info(), work, chosen, json);
    return;
  }

  ImageResult result{.name = file->name(),
                     .info = work.output.info,
                     .precision = work.precision,
                     .device = chosen.device->info(),
                     .measures = {.times_ms = {.read = read_ms}},
                     .warnings = std::move(warnings)};
  const Image output = work.run(std::move(input), result.measures);
  if (common.json) measure_remaining_channels(output, result.measures);
  const Stopwatch writing;
  write_image(*file, work.output, output);
  result.measures.times_ms.write = writing.milliseconds();
  result.measures.times_ms.total = whole.milliseconds();
  report(common, std::move(result), json);
}

}  // namespace bandwright::cli
