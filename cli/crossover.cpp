#include "bandwright/crossover.h"

#include <memory>

#include "audio/design/crossover_design.h"
#include "audio/design/ways.h"
#include "command.h"
#include "core/fail.h"
#include "filter_files.h"
#include "sound_job.h"
#include "text.h"
#include "unsuitable_input.h"
#include "values.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;
constexpr std::size_t kMaxWays = 65535;  // No type of sound file has more channels.

struct CrossoverArguments {
  SoundArguments sound;
  std::vector<double> splits;
  std::optional<std::size_t> taps;
  std::optional<CrossoverShape> shape;
  std::vector<fs::path> firs;
  FirArguments fir;
  std::vector<double> gains_db;
  std::vector<Delay> delays;
  std::vector<std::size_t> inverted;  ///< Counted from 1.
  std::vector<std::size_t> muted;
  ExportArguments exports;

  [[nodiscard]] std::size_t ways() const { return splits.empty() ? firs.size() : splits.size() + 1; }
};

OptionGroup filter_options(CrossoverArguments& arguments) {
  using enum CrossoverShape;
  return {"Filters",
          {
              {"--split", "F,...",
               "Crossover frequencies in Hz, rising (4k is 4000). The ways are linear-phase and sum to a "
               "pure delay",
               [&](auto text) {
                 arguments.splits = parse_list(text, parse_frequency);
                 require_rising(arguments.splits);
               }},
              {"--taps", "N", "Default 8192 up to 48 kHz, doubling with the rate",
               [&](auto text) { arguments.taps = parse_count(text, kMaxDesignedTaps); }},
              {"--shape", "S",
               "kaiser (default; stop band 120 dB down), or Linkwitz-Riley magnitudes: lr2, lr4, lr8",
               [&](auto text) {
                 arguments.shape = parse_choice<CrossoverShape>(
                     text, {{"kaiser", kaiser}, {"lr2", lr2}, {"lr4", lr4}, {"lr8", lr8}});
               }},
              {"--fir", "FILE",
               "Instead of --split, once for each way: its coefficients, with one channel or one per input "
               "channel",
               [&](auto text) { arguments.firs.emplace_back(text); }, Option::Use::repeated},
              fir_format_option(arguments.fir),
              resample_fir_option(arguments.fir),
          }};
}

OptionGroup way_options(CrossoverArguments& arguments) {
  const auto parse_way = [](std::string_view text) { return parse_count(text, kMaxWays); };
  return {"Ways",
          {
              {"--gain", "DB,...", "One gain for each way, or one for all",
               [&](auto text) { arguments.gains_db = parse_list(text, parse_decibels); }},
              {"--delay", "D,...",
               "One delay for each way, or one for all: in samples (12.5), or like 0.25ms or 86mm",
               [&](auto text) { arguments.delays = parse_list(text, parse_delay); }},
              {"--invert", "W,...", "Flip the polarity of these ways, counted from 1",
               [&, parse_way](auto text) { arguments.inverted = parse_list(text, parse_way); }},
              {"--mute", "W,...", "Silence these ways, counted from 1",
               [&, parse_way](auto text) { arguments.muted = parse_list(text, parse_way); }},
          }};
}

void check_source_of_ways(const CrossoverArguments& arguments) {
  const bool designed = !arguments.splits.empty();
  if (arguments.ways() == 0) fail(kInvalid, "there are no ways; give --split, or one --fir for each way");
  if (designed && !arguments.firs.empty())
    fail(kInvalid, "--split and --fir both make the ways; give only one of them");
  if (designed && (arguments.fir.format || arguments.fir.resample)) {
    fail(kInvalid, "{} is for --fir; leave it out with --split",
         arguments.fir.format ? "--fir-format" : "--resample-fir");
  }
  if (!designed && (arguments.taps || arguments.shape)) {
    fail(kInvalid, "{} is for --split; leave it out with --fir", arguments.taps ? "--taps" : "--shape");
  }
}

void check_way_counts(const CrossoverArguments& arguments) {
  const std::size_t ways = arguments.ways();
  const auto check_count = [ways](std::string_view option, std::size_t count) {
    if (count <= 1 || count == ways) return;
    fail(kInvalid, "{}: {} values for {}; give one for each way, or one for all", option, count,
         counted(ways, "way"));
  };
  const auto check_numbers = [ways](std::string_view option, const std::vector<std::size_t>& numbers) {
    for (const std::size_t number : numbers) {
      if (number > ways)
        fail(kInvalid, "{}: there is no way {}; they count from 1 to {}", option, number, ways);
    }
  };
  check_count("--gain", arguments.gains_db.size());
  check_count("--delay", arguments.delays.size());
  check_numbers("--invert", arguments.inverted);
  check_numbers("--mute", arguments.muted);
}

std::optional<std::string> too_few_taps(const CrossoverOptions& design) {
  const std::size_t taps = taps_of(design);
  const TapsNeeded needed = taps_needed(design);
  if (taps >= needed.taps) return std::nullopt;
  const std::string remedy = needed.taps <= kMaxDesignedTaps
                                 ? fmt::format("use --taps {} or more", needed.taps)
                                 : "even the most that are allowed would be; move the split";
  return fmt::format("{} too few for {}; {}", taps == 1 ? "1 tap is" : fmt::format("{} taps are", taps),
                     needed.reason, remedy);
}

std::vector<Way> designed_ways(const CrossoverArguments& arguments, const SoundInput& input,
                               std::vector<std::string>& warnings) {
  const CrossoverOptions design{.rate = static_cast<double>(input.rate),
                                .splits = arguments.splits,
                                .taps = arguments.taps.value_or(0),
                                .shape = arguments.shape.value_or(CrossoverShape::kaiser)};
  std::vector<Way> ways;
  try {
    for (Fir& filter : design_ways(design)) ways.emplace_back().channels.push_back(std::move(filter));
  } catch (const Error& error) {
    refuse_input("{}: {}", input.name, error.what());
  }
  if (auto warning = too_few_taps(design)) warnings.push_back(std::move(*warning));
  return ways;
}

std::vector<Way> loaded_ways(const CrossoverArguments& arguments, const SoundInput& input, SoundJob& job) {
  std::vector<Way> ways;
  for (const fs::path& path : arguments.firs) {
    LoadedFilter filter = load_filter(path, arguments.fir, input, job);
    if (filter.channels.size() != 1 && std::ssize(filter.channels) != input.channels) {
      refuse_input(
          "{}: the filter has {} channels, but {} has {}; give a filter of one channel, or of one per input "
          "channel",
          path.string(), filter.channels.size(), input.name, input.channels);
    }
    ways.push_back({.channels = std::move(filter.channels), .lead = filter.lead});
  }
  return ways;
}

void adjust(std::vector<Way>& ways, const CrossoverArguments& arguments, int rate) {
  // A list has no value, one for all, or one for each way.
  const auto value_for = []<class Value>(std::size_t way, const std::vector<Value>& values) {
    return values.empty() ? Value{} : values[way % values.size()];
  };
  for (std::size_t way = 0; way < ways.size(); ++way) {
    ways[way].gain_db = value_for(way, arguments.gains_db);
    ways[way].delay = value_for(way, arguments.delays).frames_at(rate);
  }
  for (const std::size_t number : arguments.inverted) ways[number - 1].inverted = true;
  for (const std::size_t number : arguments.muted) ways[number - 1].muted = true;
}

std::optional<std::string> peaks_far_apart(const std::vector<Way>& ways, int rate) {
  const std::vector<double> delays = aligning_delays(ways, rate);
  if (delays.empty()) return std::nullopt;
  return fmt::format(
      "the filters' peaks lie {} frames apart; use --delay {} to line them up, or --delay 0 if that is meant",
      std::ranges::max(delays), fmt::join(delays, ","));
}

std::string band_of(const std::vector<double>& splits, std::size_t way) {
  if (way == 0) return fmt::format("below {:g} Hz", splits.front());
  if (way == splits.size()) return fmt::format("above {:g} Hz", splits.back());
  return fmt::format("{:g} to {:g} Hz", splits[way - 1], splits[way]);
}

SoundJob make_job(const CrossoverArguments& arguments, const SoundInput& input) {
  SoundJob job{.gains_db = arguments.gains_db,
               .exports = {.where = arguments.exports,
                           .title = fmt::format("Crossover (sample rate {} Hz)", input.rate)}};
  std::vector<Way> ways = arguments.firs.empty() ? designed_ways(arguments, input, job.warnings)
                                                 : loaded_ways(arguments, input, job);
  adjust(ways, arguments, input.rate);
  if (!arguments.firs.empty() && arguments.delays.empty()) {
    if (auto warning = peaks_far_apart(ways, input.rate)) job.warnings.push_back(std::move(*warning));
  }
  job.filters = connect_ways(ways, input.channels);

  for (std::size_t way = 0; way < ways.size(); ++way) {
    const std::string origin =
        arguments.firs.empty() ? band_of(arguments.splits, way) : arguments.firs[way].filename().string();
    const std::string label = fmt::format("Way {} ({}{})", way + 1, origin, ways[way].muted ? ", muted" : "");
    job.exports.labels.push_back(label);
    for (int channel = 1; channel <= input.channels; ++channel) {
      job.channel_names.push_back(input.channels == 1 ? label
                                                      : fmt::format("{}, channel {}", label, channel));
    }
  }
  job.exports.responses = [ways = std::move(ways)] { return impulse_responses(ways); };
  return job;
}

int run(const CrossoverArguments& arguments) {
  check_source_of_ways(arguments);
  check_way_counts(arguments);
  run_sound_job(arguments.sound, [&](const SoundInput& input) { return make_job(arguments, input); });
  return 0;
}

}  // namespace

Command crossover_command() {
  const auto arguments = std::make_shared<CrossoverArguments>();
  return {
      .name = "crossover",
      .summary = "Split sound into bands, one for each loudspeaker driver",
      .groups = {filter_options(*arguments), way_options(*arguments), sound_options(arguments->sound),
                 live_options(arguments->sound.live), export_options(arguments->exports),
                 common_options(arguments->sound.common)},
      .examples = {"crossover music.flac ways.wav --split 120,800,4000",
                   "crossover music.flac ways.wav --split 2k --shape lr4 --plot ways.svg",
                   "crossover music.wav ways.wav --fir low.txt --fir high.dbl --gain -3,0 --delay 0,0.25ms",
                   "crossover - - --split 80 --length aligned < music.wav > ways.wav"},
      .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
