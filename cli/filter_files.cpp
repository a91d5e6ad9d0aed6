#include "filter_files.h"

#include <utility>

#include "concerning.h"
#include "files/file_name.h"
#include "unsuitable_input.h"
#include "values.h"

namespace bandwright::cli {

using namespace internal;

Option fir_format_option(FirArguments& arguments) {
  return {"--fir-format", "F",
          "Samples of headerless coefficients: s16, s24, s32, f32 or f64. Default f32 for .pcm and .bin. "
          "Whatever it says, .dbl and .f64 are f64, and .f32 is f32",
          [&](auto text) { arguments.format = parse_format(text); }};
}

Option resample_fir_option(FirArguments& arguments) {
  return flag_option("--resample-fir", "Resample a filter of another rate, keeping its gain and timing",
                     arguments.resample);
}

LoadedFilter fit_filter(Coefficients coefficients, const std::string& name, const FirArguments& arguments,
                        const SoundInput& input, SoundJob& job) {
  const auto rate = static_cast<int>(coefficients.rate.value_or(input.rate));
  if (rate != input.rate && !arguments.resample) {
    const std::string message =
        fmt::format("{}: the filter is for {} Hz, but {} is at {} Hz; {}, or use --resample-fir", name, rate,
                    input.name, input.rate,
                    input.rate_origin == RateOrigin::recording ? fmt::format("record with --rate {}", rate)
                                                               : "export the filter at that rate");
    if (input.rate_origin == RateOrigin::configuration) fail(ErrorCode::invalid_argument, "{}", message);
    refuse_input("{}", message);
  }
  job.warnings.insert(job.warnings.end(), coefficients.warnings.begin(), coefficients.warnings.end());
  if (arguments.resample && !coefficients.rate) {
    job.warnings.push_back(
        fmt::format("{}: states no rate, so it is not resampled; if it is not for {} Hz, export it as WAV",
                    name, input.rate));
  }

  LoadedFilter filter;
  if (rate != input.rate)
    filter.lead = concerning(name, [&] { return change_rate(coefficients, input.rate); });
  filter.channels = std::move(coefficients.channels);
  for (std::size_t channel = 0; channel < filter.channels.size(); ++channel) {
    FilterFacts facts = facts_of(filter.channels[channel]);
    if (facts.peak) *facts.peak -= filter.lead;
    job.filter_reports.push_back({.name = name,
                                  .channel = filter.channels.size() > 1 ? static_cast<int>(channel) + 1 : 0,
                                  .rate = input.rate,
                                  .resampled_from = rate != input.rate ? rate : 0,
                                  .facts = facts});
  }
  return filter;
}

LoadedFilter load_filter(const std::filesystem::path& path, const FirArguments& arguments,
                         const SoundInput& input, SoundJob& job) {
  job.files_read.push_back(path);
  return fit_filter(read_coefficients(path, arguments.format), input_name(path), arguments, input, job);
}

}  // namespace bandwright::cli
