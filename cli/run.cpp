#include <algorithm>
#include <cmath>
#include <memory>

#include "audio/design/collapse.h"
#include "command.h"
#include "core/fail.h"
#include "files/camilla/configuration.h"
#include "files/file_name.h"
#include "files/sound_file.h"
#include "filter_files.h"
#include "json_reports.h"
#include "run_check.h"
#include "sound_job.h"
#include "sound_plan.h"
#include "terminal.h"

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
  return {
      "Configuration",
      {
          {"CONFIG", "", "A CamillaDSP configuration of version 2, 3 or 4",
           [&](auto text) { arguments.configuration = text; }, Option::Use::positional},
          flag_option("--check",
                      "Only validate CONFIG and its coefficient files, and that it suits IN if that is given",
                      arguments.check),
          gain_option(arguments.gain_db),
          fir_format_option(arguments.fir),
          resample_fir_option(arguments.fir),
      }};
}

/// Whether the configuration has already put an output on the steps of the narrowest format.
bool dithers_for_s16(const Chain& chain) {
  return std::ranges::any_of(chain.back().shapers, [](const Shaper& shaper) {
    return (shaper.kind == Shaper::Kind::dither || shaper.kind == Shaper::Kind::quantise) &&
           shaper.level >= 0x1p-15;
  });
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
  configuration.require_fit(input.name, input.rate, input.channels);
  SoundJob job{.rate = configuration.rate().value_or(input.rate),
               .gains_db = {arguments.gain_db},
               .files_read = {arguments.configuration}};
  SoundInput filtered = input;
  filtered.rate = *job.rate;
  if (configuration.rate()) filtered.name = "the configuration";
  const auto fit = [&](Coefficients coefficients, const std::string& name) {
    LoadedFilter filter = fit_filter(std::move(coefficients), name, arguments.fir, filtered, job);
    return LinearFilter{.taps = std::move(filter.channels.front()), .lead = filter.lead};
  };
  camilla::Reading reading = configuration.read_pipeline(
      {.rate = filtered.rate, .channels = input.channels, .raw_format = arguments.fir.format, .fit = fit});
  job.files_read.insert(job.files_read.end(), reading.files.begin(), reading.files.end());
  job.warnings.insert(job.warnings.end(), reading.warnings.begin(), reading.warnings.end());

  const CollapseOptions options{.precision = precision_for(arguments.sound, input),
                                .gain = std::pow(10.0, arguments.gain_db / 20)};
  job.filters = collapse(reading.pipeline, options);
  // Normalising would take the samples off those steps again.
  if (dithers_for_s16(job.filters.chain) && !arguments.sound.normalize_dbfs)
    job.default_dither = Dither::none;
  for (const std::string& label : reading.labels) {
    job.channel_names.push_back(label.empty() ? fmt::format("Playback channel {}", job.channel_names.size())
                                              : label);
  }
  const std::string title = configuration.title();
  add_exports(job, arguments.exports, title.empty() ? arguments.configuration.filename().string() : title,
              std::move(reading), options);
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

void check(const RunArguments& arguments, const Configuration& configuration) {
  if (arguments.exports.folder || arguments.exports.plot) {
    fail(kInvalid, "--check writes nothing; leave out {}", arguments.exports.plot ? "--plot" : "--save-fir");
  }
  if (!arguments.sound.batch.folder.empty()) fail(kInvalid, "--check writes nothing; leave out --out-dir");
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
  for (const std::string& warning : checked.warnings) print_warning(warning);
  if (arguments.sound.common.json) {
    print(stdout, to_json_line(checked));
  } else if (!arguments.sound.common.quiet) {
    print(stdout, summary_of(checked));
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
                       "run speakers.yml music.flac ways.wav --plot ways.svg --save-fir filters",
                       "run speakers.yml album --out-dir ways --gapless",
                       "run speakers.yml record:Loopback play:USB",
                       "run rew-export.yml music.flac equalised.flac --gain -6"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
