#include "run/port.h"

#include "core/fail.h"

namespace bandwright::internal {
namespace {

/// A dense array of those of `frames` that the caller has, interleaved if the caller's is.
HostLines staged_like(const CallerLines& caller, Span frames, std::byte* data) {
  const HostLines own = host_lines_of(caller);
  return HostLines::dense(data, own.sample_bytes, own.lines, intersect(frames, own.frames),
                          own.is_by_frame());
}

}  // namespace

Port::Port(Device& device, Precision precision, Index most_samples)
    : device_(device),
      staging_(device, device.limits().shares_host_memory ? 0 : most_samples * sizeof(double)) {
  for (const Precision type : {Precision::float32, Precision::float64}) {
    if (device.limits().transforms(type).largest == 0) continue;
    converters_.at(static_cast<std::size_t>(type)) = {
        .decode = device.compile(DecodePass{.precision = precision, .format = format_of(type)}),
        .encode = device.compile(EncodePass{.precision = precision, .format = format_of(type)})};
  }
}

const Port::Converters& Port::converters_for(Precision type) const {
  return converters_.at(static_cast<std::size_t>(type));
}

void Port::check(const CallerLines& caller) const {
  if (!converters_for(caller.type).decode) {
    fail(ErrorCode::unsupported, "{} has no 64-bit floats; pass 32-bit ones", device_.info().id);
  }
  reach(device_, caller);
}

void Port::take(Queue& queue, const CallerLines& from, const Operand& to, Span frames) {
  const Kernel& decode = *converters_for(from.type).decode;
  std::optional<Operand> input = reach(device_, from);
  if (!input) {
    const HostLines staged = staged_like(from, frames, staging_.host());
    queue.wait();  // The last upload may still be reading the staging memory.
    copy_lines(host_lines_of(from), staged);
    staging_.upload(queue, staged.dense_bytes());
    input = staged.operand_in(staging_.memory());
  }
  queue.launch(decode, {.input = *input, .output = to, .frames = frames, .lines = from.lines});
}

void Port::give(Queue& queue, const Operand& from, const CallerLines& to, Span frames) {
  const Kernel& encode = *converters_for(to.type).encode;
  const std::optional<Operand> direct = reach(device_, to);
  const HostLines staged = staged_like(to, frames, staging_.host());
  const Operand output = direct.value_or(staged.operand_in(staging_.memory()));
  queue.launch(encode, {.input = from, .output = output, .frames = frames, .lines = to.lines});
  if (direct) return;
  staging_.download(queue, staged.dense_bytes());
  queue.wait();
  copy_lines(staged, host_lines_of(to));
}

}  // namespace bandwright::internal
