#include <algorithm>
#include <array>
#include <complex>
#include <memory>
#include <optional>
#include <random>
#include <utility>

#include "check_result.h"
#include "command.h"
#include "common_options.h"
#include "core/fail.h"
#include "core/stopwatch.h"
#include "explanation.h"
#include "json_reports.h"
#include "reference_dft.h"
#include "run/registry.h"
#include "terminal.h"
#include "timed_transform.h"
#include "values.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// The bound holds for errors pooled over this many values, so shorter lines run as a batch.
constexpr Index kPooledValues = 4096;

struct CheckArguments {
  std::optional<int> log2;
  std::optional<Index> size;
  CommonArguments common;
};

/// Calls `take(index, real, imaginary)` with integers from -8 to 8: the same ones every time.
template <class Take>
void generate_signal(std::size_t count, Take take) {
  std::mt19937_64 random;
  const auto scaled = [](std::uint64_t low_32_bits) { return static_cast<int>(low_32_bits * 17 >> 32) - 8; };
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t bits = random();
    take(i, scaled(bits >> 32), scaled(bits & 0xFFFFFFFF));
  }
}

template <class Real>
StageTimes run_on_signal(TimedTransform& transform) {
  const std::span<Real> reals = transform.input<Real>(0);
  const std::span<Real> imaginaries = transform.input<Real>(1);
  generate_signal(reals.size(), [&](std::size_t i, Real real, Real imaginary) {
    reals[i] = real;
    imaginaries[i] = imaginary;
  });
  return transform.run();
}

template <class Real, class Wide>
Difference error_of(const TimedTransform& transform, const std::vector<std::complex<Wide>>& reference) {
  constexpr std::size_t kStep = 512;
  const std::span<const Real> reals = transform.output<Real>(0);
  const std::span<const Real> imaginaries = transform.output<Real>(1);
  std::array<Exact, 2 * kStep> found{};
  std::array<Exact, 2 * kStep> expected{};
  Difference error;
  for (std::size_t first = 0; first < reference.size(); first += kStep) {
    const std::size_t count = std::min(kStep, reference.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      found[2 * i] = reals[first + i];
      found[2 * i + 1] = imaginaries[first + i];
      expected[2 * i] = reference[first + i].real();
      expected[2 * i + 1] = reference[first + i].imag();
    }
    error.add(std::span(found).first(2 * count), std::span(expected).first(2 * count), 2);
  }
  return error;
}

template <class Real, class Wide>
void measure(TimedTransform& transform, CheckResult& result) {
  run_on_signal<Real>(transform);  // Warms the device up.
  result.times_ms = run_on_signal<Real>(transform);

  std::vector<std::complex<Wide>> reference(result.batch * result.size);
  generate_signal(reference.size(),
                  [&](std::size_t i, Wide real, Wide imaginary) { reference[i] = {real, imaginary}; });
  const Stopwatch referring;
  reference_dft(std::span(reference), result.size);
  result.reference_ms = referring.milliseconds();
  result.error = error_of<Real>(transform, reference);
}

FftProblem problem_of(const CheckResult& result) {
  const FftShape shape =
      checked_shape({.shape = {static_cast<std::size_t>(result.batch), static_cast<std::size_t>(result.size)},
                     .axes = {-1}},
                    result.precision);
  const ArrayLayout layout = dense_layout(Storage::split, shape.lengths);
  return {.shape = shape, .input = layout, .output = layout, .in_place = true};
}

double reference_bytes(const CheckResult& result) {
  const std::size_t each = result.precision == Precision::float32 ? sizeof(std::complex<double>)
                                                                  : sizeof(std::complex<long double>);
  return static_cast<double>(each * (result.batch * result.size + reference_dft_scratch(result.size)));
}

void report(const CommonArguments& common, const CheckResult& result) {
  if (common.json) {
    print(stdout, to_json_line(result));
  } else if (!common.quiet) {
    print(stdout, to_text(result));
  } else if (!result.passed()) {
    print_warning(fmt::format("the relative error of {:.3e} is past the bound of {:.3e}",
                              result.error.relative(), result.bound()));
  }
}

int run(const CheckArguments& arguments) {
  const Stopwatch whole;
  const CommonArguments& common = arguments.common;
  if (arguments.log2.has_value() == arguments.size.has_value()) {
    fail(ErrorCode::invalid_argument, "give the length with one of --log2 M and --size N");
  }
  const Index size = arguments.log2 ? Index{1} << *arguments.log2 : *arguments.size;
  const auto [device, reason] = open_device(common.device, {.threads = common.threads});
  CheckResult result{.size = size,
                     .batch = divide_up(kPooledValues, size),
                     .precision = common.precision.value_or(Precision::float32),
                     .device = device->info()};
  const FftProblem problem = problem_of(result);
  const std::string lines = describe_lines(result.batch, size);
  FftSchedule schedule = schedule_within_memory(lines, problem, *device, reference_bytes(result));
  if (common.explain) {
    const Explanation explanation{.input = lines + ", in separate real and imaginary arrays",
                                  .output = "the same arrays",
                                  .devices = {result.device},
                                  .reason = reason,
                                  .precision = result.precision,
                                  .passes = describe(schedule)};
    print_explanation(explanation, common.json);
    return 0;
  }

  TimedTransform transform(*device, problem, std::move(schedule));
  if (result.precision == Precision::float32) {
    measure<float, double>(transform, result);
  } else {
    measure<double, long double>(transform, result);
  }
  result.times_ms.total = whole.milliseconds();
  report(common, result);
  return result.passed() ? 0 : 1;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  const std::vector<Option> options = {
      {"--log2", "M", "Transform 2^M points",
       [arguments](auto text) { arguments->log2 = parse_integer(text, 0, exact_log2(kLongestTransform)); }},
      {"--size", "N", "Transform N points",
       [arguments](auto text) { arguments->size = parse_count(text, kLongestTransform); }},
  };
  OptionGroup running = common_options(arguments->common, "single (default) or double");
  std::ranges::find(running.options, "--device", &Option::name)->help =
      "cpu (default), cuda[:N] or opencl[:N]; see bandwright devices";
  return {.name = "check",
          .summary = "Time a device's FFT, and measure its error",
          .groups = {{"Length", options}, running},
          .examples = {"check --log2 20", "check --size 44100 --precision double",
                       "check --log2 16 --device cpu --threads 1 --json"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
