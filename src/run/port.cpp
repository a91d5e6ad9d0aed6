#include "run/port.h"

#include <algorithm>
#include <cstdlib>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

/// A dense array of those of `frames` that the caller has, interleaved if the caller's is.
CallerLines staged_like(const CallerLines& caller, Span frames, void* data) {
  CallerLines staged = caller;
  staged.data = data;
  staged.frames = intersect(frames, caller.frames);
  const bool interleaved = std::abs(caller.line_stride) < std::abs(caller.frame_stride);
  staged.line_stride = interleaved ? 1 : staged.frames.count;
  staged.frame_stride = interleaved ? caller.lines : 1;
  return staged;
}

std::size_t dense_bytes(const CallerLines& staged) {
  return static_cast<std::size_t>(staged.lines * staged.frames.count * bytes_of(staged.type));
}

Operand operand_of(const CallerLines& caller, Memory memory) {
  return {.memory = memory,
          .line_stride = caller.line_stride,
          .frame_stride = caller.frame_stride,
          .frames = caller.frames};
}

template <class T>
void copy_as(const CallerLines& from, const CallerLines& to, Span frames) {
  const T* source = static_cast<const T*>(from.data) + (frames.first - from.frames.first) * from.frame_stride;
  T* target = static_cast<T*>(to.data) + (frames.first - to.frames.first) * to.frame_stride;
  if (from.line_stride == 1 && to.line_stride == 1 && from.frame_stride == from.lines &&
      to.frame_stride == to.lines) {
    std::copy_n(source, frames.count * from.lines, target);
    return;
  }
  for (Index line = 0; line < from.lines; ++line) {
    const T* source_line = source + line * from.line_stride;
    T* target_line = target + line * to.line_stride;
    if (from.frame_stride == 1 && to.frame_stride == 1) {
      std::copy_n(source_line, frames.count, target_line);
    } else {
      for (Index i = 0; i < frames.count; ++i)
        target_line[i * to.frame_stride] = source_line[i * from.frame_stride];
    }
  }
}

void copy_on_host(const CallerLines& from, const CallerLines& to) {
  const Span frames = intersect(from.frames, to.frames);
  if (frames.count == 0) return;
  (from.type == Precision::float32 ? copy_as<float> : copy_as<double>)(from, to, frames);
}

}  // namespace

std::optional<Operand> reach(Device& device, const CallerLines& caller) {
  if (caller.frames.count == 0) return Operand{};
  if (!caller.on_device && !device.limits().shares_host_memory) return std::nullopt;
  return operand_of(caller, device.wrap(caller.data));
}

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
    const CallerLines staged = staged_like(from, frames, staging_.host());
    queue.wait();  // The last upload may still be reading the staging memory.
    copy_on_host(from, staged);
    staging_.upload(queue, dense_bytes(staged));
    input = operand_of(staged, staging_.memory());
  }
  queue.launch(decode, {.input = *input, .output = to, .frames = frames, .lines = from.lines});
}

void Port::give(Queue& queue, const Operand& from, const CallerLines& to, Span frames) {
  const Kernel& encode = *converters_for(to.type).encode;
  const std::optional<Operand> direct = reach(device_, to);
  const CallerLines staged = staged_like(to, frames, staging_.host());
  const Operand output = direct.value_or(operand_of(staged, staging_.memory()));
  queue.launch(encode, {.input = from, .output = output, .frames = frames, .lines = to.lines});
  if (direct) return;
  staging_.download(queue, dense_bytes(staged));
  queue.wait();
  copy_on_host(staged, to);
}

}  // namespace bandwright::internal
