#include "bandwright/convolver.h"

#include "api/guarded.h"
#include "api/sound_views.h"
#include "audio/paths.h"
#include "audio/streaming_convolver.h"
#include "fft/plan_cache.h"

namespace bandwright {
namespace {

using internal::CallerLines;
using internal::StreamingConvolver;

internal::Index checked_block(std::size_t block) {
  if (block > static_cast<std::size_t>(internal::kLongestResponse)) {
    internal::fail(ErrorCode::invalid_argument, "a block of {} frames is beyond the limit of {}", block,
                   internal::kLongestResponse);
  }
  return static_cast<internal::Index>(block);
}

template <class T>
CallerLines output_of(const StreamingConvolver& body, const View<T>& view) {
  const CallerLines output = internal::lines_of(view, body.outputs(), "output");
  internal::check_writable(output);
  return output;
}

template <class T>
void process_as(StreamingConvolver& body, const View<const T>& from, const View<T>& to) {
  const CallerLines input = internal::lines_of(from, body.inputs(), "input");
  const CallerLines output = output_of(body, to);
  if (input.frames != output.frames) {
    internal::fail(ErrorCode::invalid_argument,
                   "the input has {} frames and the output {}; process needs them equal", input.frames.count,
                   output.frames.count);
  }
  internal::check_in_place(input, output);
  body.process(input, output);
}

template <class T>
void convolve_as(StreamingConvolver& body, const View<const T>& from, const View<T>& to) {
  const CallerLines input = internal::lines_of(from, body.inputs(), "input");
  const CallerLines output = output_of(body, to);
  body.convolve(input, output, internal::check_in_place(input, output));
}

}  // namespace

Convolver::Convolver(const Device& device, const FirMatrix& matrix, const ConvolverOptions& options)
    : body_(internal::guarded([&] {
        return std::make_unique<StreamingConvolver>(device.body_->device(), matrix, options.precision,
                                                    checked_block(options.block), options.cuda_stream);
      })) {}

Convolver::Convolver(const Device& device, const std::vector<Fir>& ways, const ConvolverOptions& options)
    : Convolver(device, internal::guarded([&] { return internal::fan_out(ways, options.channels); }),
                options) {}

Convolver::Convolver(Convolver&&) noexcept = default;
Convolver& Convolver::operator=(Convolver&&) noexcept = default;
Convolver::~Convolver() = default;

std::size_t Convolver::inputs() const { return body_->inputs(); }
std::size_t Convolver::outputs() const { return body_->outputs(); }
std::size_t Convolver::latency() const { return body_->latency(); }
std::size_t Convolver::tail() const { return body_->tail(); }

void Convolver::process(const View<const float>& input, const View<float>& output) {
  process_as(*body_, input, output);
}
void Convolver::process(const View<const double>& input, const View<double>& output) {
  process_as(*body_, input, output);
}

std::size_t Convolver::flush(const View<float>& output) { return body_->flush(output_of(*body_, output)); }
std::size_t Convolver::flush(const View<double>& output) { return body_->flush(output_of(*body_, output)); }

void Convolver::reset() { body_->reset(); }

void Convolver::convolve(const View<const float>& input, const View<float>& output) {
  convolve_as(*body_, input, output);
}
void Convolver::convolve(const View<const double>& input, const View<double>& output) {
  convolve_as(*body_, input, output);
}

}  // namespace bandwright
