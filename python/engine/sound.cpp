#include "api/sound_views.h"
#include "arrays.h"
#include "audio/design/crossover_design.h"
#include "audio/design/ways.h"
#include "audio/paths.h"
#include "audio/streaming_convolver.h"
#include "audio/varying_convolver.h"
#include "bindings.h"
#include "core/fail.h"
#include "core/host_memory.h"
#include "placement.h"
#include "run/runner_pool.h"

namespace bandwright::python {
namespace {

using namespace nb::literals;

/// Each output's input and filter.
using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

template <class Array>
CallerLines lines_in(const Array& array, std::string_view role, Index first_frame = 0) {
  if (is_complex(array)) throw nb::type_error("the engine takes real sound");
  const Index count = array.ndim() > 0 ? array.shape_ptr()[0] : 0;
  CallerLines lines = precision_of(array) == Precision::float32
                          ? lines_of(view_of<const float>(array), count, role)
                          : lines_of(view_of<const double>(array), count, role);
  lines.frames.first = first_frame;
  return lines;
}

void check_channels(const StreamingConvolver& convolver, const CallerLines& input,
                    const CallerLines& output) {
  if (input.lines == convolver.inputs() && output.lines == convolver.outputs()) return;
  fail(ErrorCode::invalid_argument, "the plan is from {} channels to {}, not from {} to {}",
       convolver.inputs(), convolver.outputs(), input.lines, output.lines);
}

FirMatrix matrix_of(const HostDoubles& filters, const Pairs& outputs) {
  if (filters.ndim() != 2) fail(ErrorCode::invalid_argument, "the filters need two axes");
  FirMatrix matrix{.outputs = outputs.size()};
  for (std::size_t filter = 0; filter < filters.shape(0); ++filter) {
    const double* const taps = filters.data() + filter * filters.shape(1);
    matrix.filters.emplace_back(taps, taps + filters.shape(1));
  }
  for (const auto& [input, filter] : outputs) {
    matrix.paths.push_back({.input = input, .output = matrix.paths.size(), .filter = filter});
    matrix.inputs = std::max(matrix.inputs, input + 1);
  }
  return matrix;
}

/// Whole signals through fixed filters. Each thread that calls at once gets a convolver of its own.
class ConvolutionPlan : public Plan<RunnerPool<StreamingConvolver>> {
 public:
  ConvolutionPlan(const OpenDevice& device, bool on_gpu_arrays, const HostDoubles& filters,
                  const Pairs& outputs, Precision precision)
      : Plan(device, on_gpu_arrays, [&](const Placement& placement) {
          return RunnerPool<StreamingConvolver>(
              [&placement, precision, matrix = matrix_of(filters, outputs)] {
                return std::make_unique<StreamingConvolver>(placement.device(), matrix, precision, 0,
                                                            placement.stream());
              });
        }) {}

  void run(const Input& input, const Output& output, Index first_frame, CallerStream stream) const {
    const CallerLines from = lines_in(input, "input");
    const CallerLines to = lines_in(output, "output", first_frame);
    use(stream, [&](RunnerPool<StreamingConvolver>& convolvers) {
      convolvers.use([&](StreamingConvolver& convolver) {
        check_channels(convolver, from, to);
        convolver.convolve(from, to, /*in_place=*/false);
      });
    });
  }
};

/// Whole signals through filters that come with each call.
class VaryingPlan : public Plan<RunnerPool<VaryingConvolver>> {
 public:
  VaryingPlan(const OpenDevice& device, bool on_gpu_arrays, Index taps, const Pairs& outputs,
              Precision precision)
      : Plan(device, on_gpu_arrays, [&](const Placement& placement) {
          std::vector<Pairing> pairings;
          pairings.reserve(outputs.size());
          for (const auto& [input, filter] : outputs) pairings.push_back({input, filter});
          return RunnerPool<VaryingConvolver>([&placement, pairings, taps, precision] {
            return std::make_unique<VaryingConvolver>(placement.device(), pairings, taps, precision,
                                                      placement.stream());
          });
        }) {}

  void run(const Input& input, const Input& filters, const Output& output, Index first_frame,
           CallerStream stream) const {
    const CallerLines from = lines_in(input, "input");
    const CallerLines taps = lines_in(filters, "filter");
    const CallerLines to = lines_in(output, "output", first_frame);
    use(stream, [&](RunnerPool<VaryingConvolver>& convolvers) {
      convolvers.use([&](VaryingConvolver& convolver) { convolver.convolve(from, taps, to); });
    });
  }
};

/// A stream, late by `block` frames. For one thread at a time.
class StreamPlan : public Plan<StreamingConvolver> {
 public:
  StreamPlan(const OpenDevice& device, bool on_gpu_arrays, const HostDoubles& filters, const Pairs& outputs,
             Precision precision, Index block)
      : Plan(device, on_gpu_arrays, [&](const Placement& placement) {
          return StreamingConvolver(placement.device(), matrix_of(filters, outputs), precision, block,
                                    placement.stream());
        }) {}

  void process(const Input& input, const Output& output, CallerStream stream) const {
    const CallerLines from = lines_in(input, "input");
    const CallerLines to = lines_in(output, "output");
    use(stream, [&](StreamingConvolver& convolver) {
      check_channels(convolver, from, to);
      convolver.process(from, to);
    });
  }

  void reset(CallerStream stream) const {
    use(stream, [](StreamingConvolver& convolver) { convolver.reset(); });
  }
};

struct DesignedWays {
  std::vector<Fir> filters;  ///< With their gains and delays.
  Index look_ahead = 0;
  Index latency = 0;
  Index tail = 0;
  std::size_t taps = 0;
  TapsNeeded needed;
};

/// The last four have a value for each way.
DesignedWays design(double rate, const std::vector<double>& splits, std::size_t taps, CrossoverShape shape,
                    const std::vector<double>& gains_db, const std::vector<double>& delays,
                    const std::vector<bool>& inverted, const std::vector<bool>& muted) {
  const CrossoverOptions options{rate, splits, taps, shape};
  std::vector<Way> ways;
  for (Fir& filter : design_ways(options)) {
    const std::size_t way = ways.size();
    ways.push_back({.channels = {std::move(filter)},
                    .gain_db = gains_db.at(way),
                    .inverted = inverted.at(way),
                    .muted = muted.at(way),
                    .delay = delays.at(way)});
  }
  const TimedChain timing = connect_ways(ways, 1);
  WayResponses responses = impulse_responses(ways);
  DesignedWays designed{.look_ahead = responses.look_ahead,
                        .latency = timing.latency,
                        .tail = timing.tail,
                        .taps = taps_of(options),
                        .needed = taps_needed(options)};
  for (std::vector<Fir>& channels : responses.ways) designed.filters.push_back(std::move(channels.front()));
  return designed;
}

void check_taps(Index taps) {
  if (taps > kLongestResponse)
    fail(ErrorCode::invalid_argument, "h has {} taps, but the limit is {}", taps, kLongestResponse);
  require_room_for_taps("h", taps);
}

void bind_design(nb::module_& module) {
  nb::enum_<CrossoverShape>(module, "CrossoverShape")
      .value("kaiser", CrossoverShape::kaiser)
      .value("lr2", CrossoverShape::lr2)
      .value("lr4", CrossoverShape::lr4)
      .value("lr8", CrossoverShape::lr8);
  nb::class_<DesignedWays>(module, "DesignedWays")
      .def_ro("filters", &DesignedWays::filters)
      .def_ro("look_ahead", &DesignedWays::look_ahead)
      .def_ro("latency", &DesignedWays::latency)
      .def_ro("tail", &DesignedWays::tail)
      .def_ro("taps", &DesignedWays::taps)
      .def_prop_ro("taps_needed", [](const DesignedWays& ways) { return ways.needed.taps; })
      .def_prop_ro("reason", [](const DesignedWays& ways) { return ways.needed.reason; });
  module.def("design_ways", design, nb::call_guard<WithoutGil>());
  module.attr("most_taps") = kMaxDesignedTaps;
}

}  // namespace

void bind_sound(nb::module_& module) {
  module.def("check_taps", check_taps);
  nb::class_<ConvolutionPlan>(module, "ConvolutionPlan")
      .def(nb::init<const OpenDevice&, bool, const HostDoubles&, const Pairs&, Precision>())
      .def("share", [](const ConvolutionPlan& plan) { return plan.share(); })
      .def("run", &ConvolutionPlan::run, "input"_a.noconvert(), "output"_a.noconvert(), "first_frame"_a,
           "stream"_a.none());
  nb::class_<VaryingPlan>(module, "VaryingPlan")
      .def(nb::init<const OpenDevice&, bool, Index, const Pairs&, Precision>())
      .def("share", [](const VaryingPlan& plan) { return plan.share(); })
      .def("run", &VaryingPlan::run, "input"_a.noconvert(), "filters"_a.noconvert(), "output"_a.noconvert(),
           "first_frame"_a, "stream"_a.none());
  nb::class_<StreamPlan>(module, "StreamPlan")
      .def(nb::init<const OpenDevice&, bool, const HostDoubles&, const Pairs&, Precision, Index>())
      .def("process", &StreamPlan::process, "input"_a.noconvert(), "output"_a.noconvert(), "stream"_a.none())
      .def("reset", &StreamPlan::reset, "stream"_a.none());
  bind_design(module);
}

}  // namespace bandwright::python
