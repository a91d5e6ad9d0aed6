#include <algorithm>
#include <memory>

#include "command.h"
#include "core/decibels.h"
#include "core/fail.h"
#include "files/file_name.h"
#include "filter_files.h"
#include "sound_job.h"
#include "text.h"
#include "unsuitable_input.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

struct ConvolveArguments {
  SoundArguments sound;
  std::filesystem::path filter;
  FirArguments fir;
  bool matrix = false;
  double gain_db = 0;
  ExportArguments exports;
};

OptionGroup filter_options(ConvolveArguments& arguments) {
  return {"Filter",
          {
              {"--fir", "FILE",
               "The impulse response. One channel serves all, equal counts pair up, and mono input fans out",
               [&](auto text) { arguments.filter = text; }},
              flag_option("--matrix",
                          "The filter has inputs x outputs channels, by input. True stereo is LL, LR, RL, RR",
                          arguments.matrix),
              gain_option(arguments.gain_db),
              fir_format_option(arguments.fir),
              resample_fir_option(arguments.fir),
          }};
}

void check_channels(const ConvolveArguments& arguments, const SoundInput& input, std::size_t filters) {
  const std::size_t inputs = input.channels;
  const bool could_be_matrix = filters % inputs == 0;
  if (arguments.matrix ? could_be_matrix : filters == 1 || inputs == 1 || filters == inputs) return;
  const std::string_view remedy =
      arguments.matrix  ? "--matrix needs a channel for each pair of an input and an output"
      : could_be_matrix ? "use --matrix if it has one for each pair of an input and an output"
                        : "give a filter of one channel, or of one per input channel";
  refuse_input("{}: the filter has {}, but {} has {}; {}", input_name(arguments.filter),
               counted(filters, "channel"), input.name, inputs, remedy);
}

FirMatrix connect(const ConvolveArguments& arguments, std::size_t inputs, std::vector<Fir> filters) {
  const std::size_t paths = std::max(inputs, filters.size());
  FirMatrix matrix{.inputs = inputs, .outputs = arguments.matrix ? paths / inputs : paths};
  for (std::size_t path = 0; path < paths; ++path) {
    matrix.paths.push_back({.input = arguments.matrix ? path / matrix.outputs : path % inputs,
                            .output = path % matrix.outputs,
                            .filter = path % filters.size(),
                            .gain = from_decibels(arguments.gain_db)});
  }
  matrix.filters = std::move(filters);
  return matrix;
}

Index earliest_peak(const std::vector<FilterReport>& filters) {
  std::optional<Index> earliest;
  for (const FilterReport& filter : filters) {
    if (const auto peak = filter.facts.peak) earliest = std::min(*peak, earliest.value_or(*peak));
  }
  return std::max<Index>(earliest.value_or(0), 0);
}

FilterExports exports_of(const ConvolveArguments& arguments, const LoadedFilter& filter, int rate) {
  // Nothing is copied unless it is exported.
  if (!arguments.exports.folder && !arguments.exports.plot) return {};
  return {.where = arguments.exports,
          .title = fmt::format("Filter (sample rate {} Hz)", rate),
          .labels = {arguments.filter.filename().string()},
          .responses =
              [way = Way{.channels = filter.channels, .lead = filter.lead, .gain_db = arguments.gain_db}] {
                return impulse_responses({way});
              }};
}

SoundJob make_job(const ConvolveArguments& arguments, const SoundInput& input) {
  SoundJob job{.default_format = SampleFormat::f32, .gains_db = {arguments.gain_db}};
  LoadedFilter filter = load_filter(arguments.filter, arguments.fir, input, job);
  check_channels(arguments, input, filter.channels.size());
  job.exports = exports_of(arguments, filter, input.rate);

  const Index taps = std::ssize(filter.channels.front());
  FirMatrix matrix = connect(arguments, input.channels, std::move(filter.channels));
  job.keeps_layout = matrix.outputs == matrix.inputs;
  for (std::size_t output = 1; output <= matrix.outputs; ++output) {
    job.channel_names.push_back(fmt::format("Channel {}", output));
  }
  job.filters = {.look_ahead = filter.lead,
                 .latency = earliest_peak(job.filter_reports),
                 .tail = taps - filter.lead - 1};
  job.filters.chain.push_back({.matrix = std::move(matrix)});
  return job;
}

int run(const ConvolveArguments& arguments) {
  if (arguments.filter.empty()) fail(kInvalid, "there is no filter; give --fir FILE");
  run_sound_job(arguments.sound, [&](const SoundInput& input) { return make_job(arguments, input); });
  return 0;
}

}  // namespace

Command convolve_command() {
  const auto arguments = std::make_shared<ConvolveArguments>();
  arguments->sound.batch.keeps_extension = true;
  return {.name = "convolve",
          .summary = "Apply an impulse response, such as a hall, to sound",
          .groups = {filter_options(*arguments), sound_options(arguments->sound),
                     live_options(arguments->sound.live), export_options(arguments->exports),
                     common_options(arguments->sound.common)},
          .examples = {"convolve dry.wav wet.wav --fir hall.wav --normalize",
                       "convolve music.flac room.flac --fir correction.wav --resample-fir --length aligned",
                       "convolve dry.wav wet.wav --fir true-stereo.wav --matrix --gain -12",
                       "convolve album --out-dir corrected --fir correction.wav --gapless --normalize"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
