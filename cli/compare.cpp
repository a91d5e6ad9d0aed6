#include <filesystem>
#include <memory>
#include <vector>

#include "command.h"
#include "common_options.h"
#include "compared_file.h"
#include "comparison.h"
#include "core/fail.h"
#include "core/stopwatch.h"
#include "explanation.h"
#include "files/file_name.h"
#include "json_reports.h"
#include "run/device_choice.h"
#include "run/registry.h"
#include "terminal.h"
#include "values.h"

namespace bandwright::cli {
namespace {

using namespace internal;

struct CompareArguments {
  std::filesystem::path first;
  std::filesystem::path second;
  double tolerance = 0;
  double fraction = 0;
  CommonArguments common;
};

/// Nothing if one file ends before the other. Both are read to the end, which finds damage and their lengths.
std::optional<Difference> difference_of(ComparedFile& first, ComparedFile& second, double tolerance,
                                        StageTimes& times) {
  constexpr std::size_t kStep = 4096;
  const int parts = first.is_complex() || second.is_complex() ? 2 : 1;
  std::vector<Exact> first_buffer(kStep);
  std::vector<Exact> second_buffer(kStep);
  std::optional<Difference> difference(tolerance);
  while (true) {
    const Stopwatch reading;
    const std::span<const Exact> values = first.read(first_buffer, parts);
    const std::span<const Exact> reference = second.read(second_buffer, parts);
    times.read += reading.milliseconds();
    if (values.empty() && reference.empty()) return difference;
    if (values.size() != reference.size()) difference.reset();
    const Stopwatch computing;
    if (difference) difference->add(values, reference, parts);
    times.compute += computing.milliseconds();
  }
}

/// A script may give every command the same --device, so another one is no error unless it is missing.
DeviceInfo host_instead_of(const std::string& name) {
  DeviceInfo host = open_device("cpu").device->info();
  if (DeviceChoice(name, {}).team().lead().info().id != host.id)
    print_warning(fmt::format("compare runs on the CPU, not on {}", name));
  return host;
}

int run(const CompareArguments& arguments) {
  const Stopwatch whole;
  const CommonArguments& common = arguments.common;
  if (arguments.first == "-" && arguments.second == "-") {
    fail(ErrorCode::invalid_argument, "standard input can be only one of the two; name a file for the other");
  }
  const std::unique_ptr<ComparedFile> first = open_compared(arguments.first);
  const std::unique_ptr<ComparedFile> second = open_compared(arguments.second);
  if (first->is_sound() != second->is_sound()) {
    fail(ErrorCode::invalid_argument, "{} is {}, but {} is {}; compare two of one kind",
         input_name(arguments.first), first->kind(), input_name(arguments.second), second->kind());
  }
  Comparison result{.tolerance = arguments.tolerance,
                    .fraction = arguments.fraction,
                    .device = host_instead_of(common.device)};
  if (common.explain) {
    const Explanation explanation{.input = first->description() + "; " + second->description(),
                                  .output = "none",
                                  .devices = {result.device},
                                  .reason = "each value is used once, as it is read",
                                  .precision = Precision::float64,
                                  .passes = {"read both files, and subtract in long double"}};
    print_explanation(explanation, common.json);
    return 0;
  }

  if (first->shape() == second->shape()) {
    result.difference = difference_of(*first, *second, arguments.tolerance, result.times_ms);
  }
  result.first = first->description();
  result.second = second->description();
  result.times_ms.total = whole.milliseconds();
  if (common.json || !common.quiet) print(stdout, common.json ? to_json_line(result) : to_text(result));
  return result.passed() ? 0 : 1;
}

}  // namespace

Command compare_command() {
  const auto arguments = std::make_shared<CompareArguments>();
  const std::vector<Option> options = {
      {"A", "", "A picture, a sound or a .npy array, or - for one on stdin",
       [arguments](auto text) { arguments->first = text; }, Option::Use::positional},
      {"B", "",
       "Another of that kind: the reference for the relative error. Pictures and arrays may be mixed",
       [arguments](auto text) { arguments->second = text; }, Option::Use::positional},
      {"--tolerance", "T",
       "Values differ if they are more than T apart; default 0. Sound is at full scale 1, and the rest in "
       "the files' own units",
       [arguments](auto text) { arguments->tolerance = parse_amount(text); }},
      {"--fraction", "F", "Exit with 1 if more than this share of the values differ, from 0 (default) to 1",
       [arguments](auto text) { arguments->fraction = parse_fraction(text); }},
  };
  return {.name = "compare",
          .summary = "Measure how two pictures, sounds or arrays differ",
          .groups = {{"Comparison", options},
                     common_options(arguments->common, "No effect: differences are taken in long double")},
          .examples = {"compare ours.npy theirs.npy --tolerance 1e-6", "compare music.wav music.flac",
                       "compare ours.png theirs.tif --tolerance 1 --fraction 0.001 --json"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
