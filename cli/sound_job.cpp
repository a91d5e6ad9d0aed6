#include "sound_job.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "audio/convolution_schedule.h"
#include "core/fail.h"
#include "distinct_files.h"
#include "explanation.h"
#include "files/file_name.h"
#include "files/sound_file.h"
#include "json_reports.h"
#include "progress_bar.h"
#include "run/registry.h"
#include "run/stream.h"
#include "sound_result.h"
#include "stage_times.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

class DiscardingSink final : public Sink {
 public:
  void write(std::span<const std::byte>) override {}
  void finish() override {}
};

/// All that is settled before a sample is read.
struct Plan {
  StreamShape input;
  StreamShape output;
  Precision precision = Precision::float32;
  Encoding encoding;
  StreamOptions frames;
  ChosenDevice chosen;
};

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

Plan make_plan(const SoundArguments& arguments, const SoundJob& job, const StreamShape& input) {
  const bool wide = input.format == SampleFormat::s32 || input.format == SampleFormat::f64;
  const SampleFormat default_format = wide || is_float(input.format) ? input.format : job.default_format;

  Plan plan{.input = input,
            .output = {.channels = static_cast<int>(job.filters.matrix.outputs),
                       .rate = input.rate,
                       .format = arguments.format.value_or(default_format)},
            .precision = arguments.common.precision.value_or(wide ? Precision::float64 : Precision::float32),
            .frames = stream_options_for(job.filters, arguments.length)};
  if (input.frames) plan.output.frames = *input.frames + plan.frames.extra;
  plan.output.format = writable_format(arguments.output, plan.output, !arguments.format);
  const Dither default_dither = plan.output.format == SampleFormat::s16 ? Dither::tpdf : Dither::none;
  plan.encoding = {.format = plan.output.format,
                   .clip = arguments.clip,
                   .dither = arguments.dither.value_or(default_dither)};
  plan.chosen = open_device(arguments.common.device, {.threads = arguments.common.threads});
  return plan;
}

/// FLAC gives each count of channels a surround layout, and from 5.1 on the fourth is the LFE.
std::optional<std::string> lfe_warning(const SoundArguments& arguments, const SoundJob& job) {
  constexpr std::size_t kFewestWithLfe = 6;
  constexpr std::size_t kLfe = 3;
  if (extension_of(arguments.output) != ".flac" || job.channel_names.size() < kFewestWithLfe)
    return std::nullopt;
  return fmt::format(
      "{}: players take FLAC of {} channels for surround, and may low-pass, boost or drop output {} "
      "as the LFE; it is {}; write .wav to avoid that",
      output_name(arguments.output), job.channel_names.size(), kLfe + 1, job.channel_names[kLfe]);
}

Schedule schedule_of(const SoundJob& job, const Plan& plan) {
  return schedule_stream(job.filters.matrix, plan.precision, plan.input, plan.encoding,
                         plan.chosen.device->limits());
}

void explain(const SoundArguments& arguments, const SoundJob& job, const Plan& plan) {
  const Explanation explanation{.input = describe_sound(input_name(arguments.input), plan.input),
                                .output = describe_sound(output_name(arguments.output), plan.output),
                                .device = plan.chosen.device->info(),
                                .reason = plan.chosen.reason,
                                .precision = plan.precision,
                                .passes = describe(schedule_of(job, plan))};
  for (const std::string& warning : job.warnings) print_warning(warning);
  if (arguments.common.json) {
    print(json_stream(arguments, job), to_json_line(explanation));
  } else {
    print(stdout, to_text(explanation));
  }
}

Report run_pass(const SoundArguments& arguments, const SoundJob& job, const Plan& plan, const char* activity,
                Source& source, Sink& sink) {
  ProgressBar bar(!arguments.common.quiet, activity, plan.output.rate, plan.output.frames);
  StreamOptions options = plan.frames;
  options.progress = [&bar](Index frames) { bar.update(frames); };
  return stream(*plan.chosen.device, schedule_of(job, plan), source, sink, options);
}

double normalizing_gain(const Report& measured, double dbfs) {
  const double peak = std::ranges::max(measured.peaks);
  return peak == 0 ? 1 : std::pow(10.0, dbfs / 20) / peak;
}

SoundResult write_outputs(const SoundArguments& arguments, const SoundJob& job, Plan plan,
                          std::unique_ptr<Source> source) {
  // Every output is opened first, so that a bad path is found before the long work and before any warning.
  PendingExports exports(job.exports, plan.input.rate, plan.precision);
  const std::unique_ptr<Sink> sink = create_sound(arguments.output, plan.output);
  SoundResult result{.name = output_name(arguments.output),
                     .shape = plan.output,
                     .precision = plan.precision,
                     .warnings = job.warnings};
  result.warnings.insert(result.warnings.end(), exports.warnings().begin(), exports.warnings().end());
  for (const std::string& warning : result.warnings) print_warning(warning);

  Report measured;
  if (arguments.normalize_dbfs) {
    DiscardingSink nowhere;
    measured = run_pass(arguments, job, plan, "Measuring", *source, nowhere);
    plan.encoding.gain = normalizing_gain(measured, *arguments.normalize_dbfs);
    result.normalize_gain_db = 20 * std::log10(plan.encoding.gain);
    source = open_sound(arguments.input);
    const StreamShape& again = source->shape();
    if (again.channels != plan.input.channels || again.format != plan.input.format ||
        again.frames != plan.input.frames) {
      fail(ErrorCode::invalid_data, "{}: it changed while it was being read; run the command again",
           input_name(arguments.input));
    }
  }
  result.report = run_pass(arguments, job, plan, "Filtering", *source, *sink);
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

void run_sound_job(const SoundArguments& arguments,
                   const std::function<SoundJob(const StreamShape&)>& make_job) {
  const auto start = std::chrono::steady_clock::now();
  check_streams(arguments);
  std::unique_ptr<Source> source = open_sound(arguments.input);
  SoundJob job = make_job(source->shape());
  check_files(arguments, job);
  const Plan plan = make_plan(arguments, job, source->shape());
  if (auto warning = lfe_warning(arguments, job)) job.warnings.push_back(std::move(*warning));
  if (arguments.common.explain) {
    explain(arguments, job, plan);
    return;
  }
  std::FILE* const json = json_stream(arguments, job);
  SoundResult result = write_outputs(arguments, job, plan, std::move(source));
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  result.report.times_ms.total = elapsed.count();
  report(arguments, job, std::move(result), json);
}

}  // namespace bandwright::cli
