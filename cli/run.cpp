#include <algorithm>
#include <memory>

#include "audio/design/collapse.h"
#include "command.h"
#include "core/decibels.h"
#include "core/fail.h"
#include "distinct_files.h"
#include "files/camilla/configuration.h"
#include "files/file_name.h"
#include "files/output_file.h"
#include "files/sound_file.h"
#include "filter_files.h"
#include "json_reports.h"
#include "normalizing.h"
#include "run_check.h"
#include "run_dither.h"
#include "sound_job.h"
#include "sound_plan.h"
#include "terminal.h"
#include "unsuitable_input.h"

namespace bandwright::cli {
namespace {

using namespace internal;
using camilla::Configuration;

constexpr auto kInvalid = ErrorCode::invalid_argument;

struct RunArguments {
  SoundArguments sound;
  std::filesystem::path configuration;
  bool check = false;
  double gain_db = 0;
  FirArguments fir;
  ExportArguments exports;
};

OptionGroup configuration_options(RunArguments& arguments) {
  return {"Configuration",
          {
              {"CONFIG", "", "A CamillaDSP configuration of version 2, 3 or 4",
               [&](auto text) { arguments.configuration = text; }, Option::Use::positional},
              flag_option("--check",
                          "Write no sound: validate CONFIG and its coefficient files, and that it suits IN "
                          "if that is given",
                          arguments.check),
              gain_option(arguments.gain_db),
              fir_format_option(arguments.fir),
              resample_fir_option(arguments.fir),
          }};
}

void add_exports(SoundJob& job, const ExportArguments& where, const std::string& title,
                 camilla::Reading reading, const CollapseOptions& options) {
  if (!where.folder && !where.plot) return;
  job.exports = {.where = where,
                 .title = fmt::format("{} (sample rate {} Hz)", title, *job.rate),
                 .channel_word = "input"};
  for (std::size_t output = 0; output < reading.labels.size(); ++output) {
    const std::string& label = reading.labels[output];
    job.exports.labels.push_back(
        fmt::format("Output {}{}", output + 1, label.empty() ? "" : " (" + label + ")"));
  }
  if (std::ranges::any_of(job.filters.chain, [](const Link& link) { return !link.shapers.empty(); })) {
    job.warnings.emplace_back("limiters and dither have no impulse response, so the exports leave them out");
  }
  job.exports.responses = [pipeline = std::move(reading.pipeline), options] {
    return impulse_responses(pipeline, options);
  };
}

SoundJob make_job(const RunArguments& arguments, const Configuration& configuration,
                  const SoundInput& input) {
  check_input([&] { configuration.require_fit(input.name, input.rate, input.channels); });
  SoundJob job{.rate = configuration.rate().value_or(input.rate),
               .gains_db = {arguments.gain_db},
               .files_read = {arguments.configuration}};
  SoundInput filtered = input;
  filtered.rate = *job.rate;
  if (configuration.rate()) {
    filtered.name = "the configuration";
    filtered.rate_origin = RateOrigin::configuration;
  }
  const auto fit = [&](Coefficients coefficients, const std::string& name) {
    LoadedFilter filter = fit_filter(std::move(coefficients), name, arguments.fir, filtered, job);
    return LinearFilter{.taps = std::move(filter.channels.front()), .lead = filter.lead};
  };
  camilla::Reading reading = configuration.read_pipeline(
      {.rate = filtered.rate, .channels = input.channels, .raw_format = arguments.fir.format, .fit = fit});
  job.files_read.insert(job.files_read.end(), reading.files.begin(), reading.files.end());
  job.warnings.insert(job.warnings.end(), reading.warnings.begin(), reading.warnings.end());

  const CollapseOptions options{.precision = precision_for(arguments.sound, input),
                                .gain = from_decibels(arguments.gain_db)};
  job.filters = collapse(reading.pipeline, options);
  for (const std::string& label : reading.labels) {
    job.channel_names.push_back(label.empty() ? fmt::format("Playback channel {}", job.channel_names.size())
                                              : label);
  }
  const std::string title = configuration.title();
  add_exports(job, arguments.exports, title.empty() ? arguments.configuration.filename().string() : title,
              std::move(reading), options);
  settle_dither(job, arguments.sound);
  // Otherwise the whole gain is known only after the first pass.
  if (!arguments.sound.normalize_dbfs) {
    if (auto warning = lifted_limiter_warning(job, std::nullopt)) job.warnings.push_back(std::move(*warning));
  }
  return job;
}

bool names_input_file(const RunArguments& arguments) {
  return !arguments.sound.input.empty() && !card_name(arguments.sound.input, Direction::record);
}

/// IN if it is a file, and otherwise sound that suits the configuration.
SoundInput input_to_check(const RunArguments& arguments, const Configuration& configuration) {
  constexpr int kUsualRate = 48000;
  const std::filesystem::path& path = arguments.sound.input;
  if (names_input_file(arguments)) return {open_sound(path)->shape(), input_name(path)};
  return {{.channels = configuration.channels() ? *configuration.channels() : configuration.fewest_channels(),
           .rate = configuration.rate().value_or(kUsualRate),
           .format = SampleFormat::f32},
          "the sound that --check assumes without IN"};
}

/// Returns their warnings.
std::vector<std::string> write_exports(const RunArguments& arguments, const SoundJob& job,
                                       const SoundInput& input) {
  std::vector<std::filesystem::path> read = job.files_read;
  if (names_input_file(arguments)) read.push_back(arguments.sound.input);
  require_distinct_files(read, paths_of(job.exports));
  PendingExports exports(job.exports, *job.rate, precision_for(arguments.sound, input));
  exports.finish();
  return exports.warnings();
}

void check(const RunArguments& arguments, const Configuration& configuration) {
  if (!arguments.sound.batch.folder.empty()) fail(kInvalid, "--check writes no sound; leave out --out-dir");
  const SoundInput input = input_to_check(arguments, configuration);
  const SoundJob job = make_job(arguments, configuration, input);
  CheckedConfiguration checked{.name = input_name(arguments.configuration),
                               .rate = *job.rate,
                               .inputs = input.channels,
                               .outputs = job.channel_names,
                               .latency = job.filters.latency,
                               .tail = job.filters.tail,
                               .filters = job.filter_reports,
                               .warnings = job.warnings};
  if (!configuration.rate() && !names_input_file(arguments)) {
    checked.warnings.push_back(
        fmt::format("{}: has no devices, so it is checked at {} Hz; give IN to check it at that sound's rate",
                    checked.name, checked.rate));
  }
  if (card_name(arguments.sound.input, Direction::record) ||
      card_name(arguments.sound.output, Direction::play)) {
    checked.warnings.emplace_back(
        "sound cards are not checked; use --explain instead of --check to look for them");
  }
  for (std::string& warning : write_exports(arguments, job, input))
    checked.warnings.push_back(std::move(warning));
  print_warnings(checked.warnings);
  std::FILE* const stream = std::ranges::any_of(paths_of(job.exports), is_standard_output) ? stderr : stdout;
  if (arguments.sound.common.json) {
    print(stream, to_json_line(checked));
  } else if (!arguments.sound.common.quiet) {
    print(stream, summary_of(checked));
  }
}

int run(const RunArguments& arguments) {
  if (arguments.configuration == "-" && arguments.sound.input == "-") {
    fail(kInvalid, "standard input cannot be both CONFIG and IN; name a file for one of them");
  }
  const Configuration configuration(arguments.configuration);
  if (arguments.check) {
    check(arguments, configuration);
    return 0;
  }
  run_sound_job(arguments.sound,
                [&](const SoundInput& input) { return make_job(arguments, configuration, input); },
                {.rate = configuration.rate(), .channels = configuration.channels()});
  return 0;
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {.name = "run",
          .summary = "Put sound through a CamillaDSP configuration",
          .groups = {configuration_options(*arguments), sound_options(arguments->sound),
                     live_options(arguments->sound.live), export_options(arguments->exports),
                     common_options(arguments->sound.common)},
          .examples = {"run speakers.yml music.flac ways.wav", "run speakers.yml --check",
                       "run speakers.yml --check --plot ways.svg --save-fir filters",
                       "run speakers.yml album --out-dir ways --gapless",
                       "run speakers.yml record:Loopback play:USB",
                       "run rew-export.yml music.flac equalised.flac --gain -6"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
