#include <memory>
#include <utility>

#include "array_result.h"
#include "array_transform.h"
#include "command.h"
#include "core/fail.h"
#include "core/stopwatch.h"
#include "distinct_files.h"
#include "explanation.h"
#include "files/file_name.h"
#include "json_reports.h"
#include "run/device_choice.h"
#include "terminal.h"
#include "timed_transform.h"

namespace bandwright::cli {
namespace {

using namespace internal;

std::FILE* json_stream(const FftArguments& arguments) {
  return is_standard_output(arguments.output) ? stderr : stdout;
}

/// Comes before the input is opened, which for a pipe waits for its writer.
void check_arguments(const FftArguments& arguments) {
  if (arguments.real && arguments.dct) {
    fail(ErrorCode::invalid_argument, "--real and --dct are different transforms; give one of them");
  }
  if (!arguments.common.explain || arguments.output != "-") require_npy_name(arguments.output);
  require_distinct_files({arguments.input}, {arguments.output});
}

template <class Real>
StageTimes transform_file(NpyReader& input, const ArrayTransform& plan, TimedTransform& transform,
                          OutputFile& output) {
  const Stopwatch reading;
  read_input(input, plan, transform.input<Real>());
  const double read_ms = reading.milliseconds();
  StageTimes times = transform.run();
  times.read = read_ms;
  const Stopwatch writing;
  write_npy(output, plan.output, std::as_bytes(transform.output<Real>()));
  times.write = writing.milliseconds();
  return times;
}

int run(const FftArguments& arguments) {
  const Stopwatch whole;
  const CommonArguments& common = arguments.common;
  check_arguments(arguments);
  NpyReader input{InputFile(arguments.input)};
  const ArrayTransform plan = plan_array_transform(arguments, input);
  const Precision precision = plan.problem.shape.precision;
  DeviceChoice choice(common.device, {.threads = common.threads});
  choice.keep_one();
  const Team& team = choice.team();
  internal::Device& device = team.lead();
  FftSchedule schedule = schedule_within_memory(input.name(), plan.problem, device);
  if (common.explain) {
    const Explanation explanation{.input = describe_array(input.name(), input.header()),
                                  .output = describe_array(output_name(arguments.output), plan.output),
                                  .devices = {device.info()},
                                  .reason = team.reason,
                                  .precision = precision,
                                  .passes = describe(schedule)};
    print_explanation(explanation, common.json, json_stream(arguments));
    return 0;
  }

  // Opened first, so that a bad path is found before the long work.
  OutputFile output(arguments.output);
  TimedTransform transform(device, plan.problem, std::move(schedule));
  ArrayResult result{.name = output.name(),
                     .array = plan.output,
                     .precision = precision,
                     .device = device.info(),
                     .times_ms = precision == Precision::float32
                                     ? transform_file<float>(input, plan, transform, output)
                                     : transform_file<double>(input, plan, transform, output)};
  result.times_ms.total = whole.milliseconds();
  if (common.json) {
    print(json_stream(arguments), to_json_line(result));
  } else if (!common.quiet) {
    print(stderr, to_text(result));
  }
  return 0;
}

}  // namespace

Command fft_command() {
  const auto arguments = std::make_shared<FftArguments>();
  return {.name = "fft",
          .summary = "Fourier-transform a NumPy array",
          .groups = fft_options(*arguments),
          .examples = {"fft signal.npy spectrum.npy", "fft image.npy half.npy --real --axes 0,1 --norm ortho",
                       "fft half.npy back.npy --real --inverse --axes 0,1 --norm ortho --size 45",
                       "fft image.npy cosines.npy --dct 2 --axes -2,-1 --precision double"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
