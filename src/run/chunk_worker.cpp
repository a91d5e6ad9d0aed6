#include "run/chunk_worker.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

enum Mark : std::uint8_t { begun, uploaded, computed, downloaded };

std::size_t input_bytes(const Schedule& schedule, Index frames) {
  return static_cast<std::size_t>(frames * schedule.inputs * bytes_of(schedule.input_format));
}

std::size_t output_bytes(const Schedule& schedule, Index frames) {
  return static_cast<std::size_t>(frames * schedule.outputs * bytes_of(schedule.output_format));
}

std::size_t meter_bytes(const Schedule& schedule) { return schedule.outputs * sizeof(Meter); }

Operand interleaved(const TransferBuffer& buffer, Index lines, Span frames) {
  return {.memory = buffer.memory(), .line_stride = 1, .frame_stride = lines, .frames = frames};
}

}  // namespace

ChunkWorker::ChunkWorker(const Program& program, const QueueOptions& options)
    : schedule_(program.schedule()),
      input_(program.device(), input_bytes(schedule_, schedule_.history + schedule_.chunk)),
      output_(program.device(), output_bytes(schedule_, schedule_.chunk)),
      meters_(program.device(), meter_bytes(schedule_)),
      workspace_(program, options) {}

std::size_t ChunkWorker::footprint(const Schedule& schedule) {
  std::size_t bytes =
      input_bytes(schedule, schedule.history + schedule.chunk) + output_bytes(schedule, schedule.chunk);
  for (const Array& array : schedule.arrays) {
    if (array.kind != Array::Kind::constant) bytes += array.bytes();
  }
  return bytes;
}

std::span<const std::byte> ChunkWorker::compute(const Chunk& chunk) {
  Queue& queue = workspace_.queue();
  std::memset(meters_.host(), 0, meter_bytes(schedule_));
  queue.record(begun);
  meters_.upload(queue, meter_bytes(schedule_));
  input_.upload(queue, input_bytes(schedule_, chunk.input.count));
  queue.record(uploaded);
  workspace_.run(interleaved(input_, schedule_.inputs, chunk.input),
                 interleaved(output_, schedule_.outputs, chunk.output),
                 {chunk.frames.first, chunk.output.end() - chunk.frames.first}, Continuity::fresh,
                 meters_.memory());
  queue.record(computed);
  output_.download(queue, output_bytes(schedule_, chunk.output.count));
  meters_.download(queue, meter_bytes(schedule_));
  queue.record(downloaded);
  queue.wait();
  return {output_.host(), output_bytes(schedule_, chunk.output.count)};
}

void ChunkWorker::add_to(Report& report) const {
  for (Index line = 0; line < schedule_.outputs; ++line) {
    Meter meter;
    std::memcpy(&meter, meters_.host() + line * sizeof meter, sizeof meter);
    if (!std::isfinite(meter.peak)) {
      fail(ErrorCode::invalid_data,
           "output channel {} overflows the arithmetic; lower the input, the filter or the gain", line + 1);
    }
    report.peaks[line] = std::max<double>(report.peaks[line], meter.peak);
    report.clipped[line] += meter.clipped;
  }
  Queue& queue = workspace_.queue();
  report.times_ms.upload += queue.milliseconds(begun, uploaded);
  report.times_ms.compute += queue.milliseconds(uploaded, computed);
  report.times_ms.download += queue.milliseconds(computed, downloaded);
}

}  // namespace bandwright::internal
