#include "live/live_chain.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "audio/staged/staged_schedule.h"

namespace bandwright::internal {
namespace {

std::size_t most_lines(const Chain& chain) {
  std::size_t lines = chain.front().matrix.inputs;
  for (const Link& link : chain) lines = std::max(lines, link.matrix.outputs);
  return lines;
}

Operand interleaved(const std::byte* bytes, Index lines, Span frames) {
  return {.memory = host_memory(bytes), .line_stride = 1, .frame_stride = lines, .frames = frames};
}

DecodePass decode_pass(const LiveFormat& format) {
  return {.precision = format.precision, .format = format.input};
}

}  // namespace

LiveChain::ReadyLink::ReadyLink(Device& device, const Link& link, const LiveFormat& format)
    : filters(device, schedule_stages(link.matrix, format.precision, format.block, device.limits())),
      filtering(filters) {
  if (link.shapers.empty()) return;
  shapers.emplace(device, schedule_shaping(link.matrix.outputs, link.shapers, format.precision));
  shaping.emplace(*shapers, QueueOptions{.single_threaded = true});
}

LiveChain::LiveChain(Device& device, const Chain& chain, const LiveFormat& format)
    : format_(format),
      inputs_(static_cast<Index>(chain.front().matrix.inputs)),
      outputs_(static_cast<Index>(chain.back().matrix.outputs)),
      decode_(device.compile(decode_pass(format))),
      encode_(device.compile(encode_pass(format.precision, format.output))),
      probe_(device.compile(encode_pass(format.precision, {}))),
      queue_(device.make_queue({.single_threaded = true})),
      meters_(most_lines(chain)),
      lines_(device.allocate(meters_.size() * format.block * bytes_of(format.precision))),
      probed_(meters_.size() * format.block * sizeof(float)),
      report_{.devices = {share_of(device.info())},
              .peaks = std::vector<double>(outputs_),
              .clipped = std::vector<Index>(outputs_)} {
  for (const Link& link : chain) links_.push_back(std::make_unique<ReadyLink>(device, link, format));
  rehearse();
}

bool LiveChain::process(const std::byte* input, Index count, std::byte* output, Span wanted) noexcept {
  const Span frames = next();
  now_ = frames.end();
  const Operand lines = lines_at(frames);
  queue_->launch(*decode_, Launch{.input = interleaved(input, inputs_, {frames.first, count}),
                                  .output = lines,
                                  .frames = frames,
                                  .lines = inputs_});
  bool is_finite = true;
  for (const std::unique_ptr<ReadyLink>& link : links_) {
    link->filtering.run(lines, lines, frames);
    if (!link->shaping) continue;
    // A limiter would turn infinity into full scale, which the last check could not tell from music.
    is_finite =
        is_finite && encode(*probe_, link->filters.schedule().outputs, frames, probed_.data(), frames);
    link->shaping->run(lines, lines, frames, Continuity::fresh);
  }
  if (!is_finite || !encode(*encode_, outputs_, frames, output, wanted)) {
    std::fill_n(output, wanted.count * output_frame_bytes(), std::byte{0});
    return false;
  }
  for (Index line = 0; line < outputs_; ++line) {
    report_.peaks[line] = std::max<double>(report_.peaks[line], meters_[line].peak);
    report_.clipped[line] += meters_[line].clipped;
  }
  return true;
}

std::vector<std::string> LiveChain::passes() const {
  std::vector<std::string> passes = {describe(decode_pass(format_))};
  const auto add = [&](const Program& program) {
    std::ranges::move(describe(program.schedule()), std::back_inserter(passes));
  };
  for (const std::unique_ptr<ReadyLink>& link : links_) {
    add(link->filters);
    if (link->shapers) add(*link->shapers);
  }
  passes.push_back(describe(encode_pass(format_.precision, format_.output)));
  return passes;
}

Operand LiveChain::lines_at(Span frames) const {
  return {.memory = {lines_.get()}, .line_stride = format_.block, .frames = frames};
}

bool LiveChain::encode(const Kernel& kernel, Index lines, Span frames, std::byte* output, Span wanted) {
  std::ranges::fill(meters_, Meter{});
  queue_->launch(kernel, Launch{.input = lines_at(frames),
                                .output = interleaved(output, lines, wanted),
                                .frames = frames,
                                .lines = lines,
                                .gain = format_.output.gain,
                                .meters = {meters_.data()}});
  return std::ranges::all_of(meters_, [](const Meter& meter) { return std::isfinite(meter.peak); });
}

/// Sends one block of silence through, so that the first real one meets no page fault.
void LiveChain::rehearse() {
  const std::vector<std::byte> input(block() * input_frame_bytes());
  std::vector<std::byte> output(block() * output_frame_bytes());
  const Report untouched = report_;
  std::ignore = process(input.data(), block(), output.data(), next());
  for (const std::unique_ptr<ReadyLink>& link : links_) link->filtering.reset();
  report_ = untouched;
  now_ = 0;
}

}  // namespace bandwright::internal
