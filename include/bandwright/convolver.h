#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "bandwright/device.h"
#include "bandwright/fir.h"
#include "bandwright/precision.h"
#include "bandwright/view.h"

namespace bandwright {

namespace internal {
class StreamingConvolver;
}

struct ConvolverOptions {
  /// The input channels that all go through every way. A FirMatrix says this itself.
  std::size_t channels = 1;
  /// The frames of latency. 0 leaves the choice to the device, for the most throughput.
  /// On the CPU, a block of up to 16384 suits a sound card's callback: calls then never lock or wait, and
  /// the work of long filters is spread over the blocks.
  std::size_t block = 0;
  Precision precision = Precision::float32;
  /// A cudaStream_t to work on, in which null is the default stream. Calls on device memory then return
  /// without waiting. With none, the input must be ready before a call, and the output is after it.
  /// The stream must outlive the object, whose destructor waits for it.
  std::optional<void*> cuda_stream = std::nullopt;
};

/// Sends sound through a matrix of filters, as a stream or all at once. A stream allocates nothing after
/// construction. It is for one thread at a time.
///
/// Arrays have shape (channels, frames), with any strides. The input is left intact, and must not overlap
/// the output unless both begin together with the same strides. A sample that is not finite spoils whole
/// blocks of the output.
class Convolver {
 public:
  Convolver(const Device& device, const FirMatrix& matrix, const ConvolverOptions& options = {});
  /// Outputs are ordered by way, then channel: low left, low right, mid left, ...
  Convolver(const Device& device, const std::vector<Fir>& ways, const ConvolverOptions& options = {});
  Convolver(Convolver&& other) noexcept;
  Convolver& operator=(Convolver&& other) noexcept;
  Convolver(const Convolver&) = delete;
  Convolver& operator=(const Convolver&) = delete;
  ~Convolver();

  [[nodiscard]] std::size_t inputs() const;
  [[nodiscard]] std::size_t outputs() const;
  /// The frames by which `process` is late, on top of any delay in the filters.
  [[nodiscard]] std::size_t latency() const;
  /// How much longer the full result is than the input.
  [[nodiscard]] std::size_t tail() const;

  /// Takes any number of frames and gives as many. The samples do not depend on how the stream is cut.
  void process(const View<const float>& input, const View<float>& output);
  void process(const View<const double>& input, const View<double>& output);

  /// Gives the stream's last `latency() + tail()` frames, or as many of them as fit, and returns the count.
  /// Once all are given, a new stream begins.
  std::size_t flush(const View<float>& output);
  std::size_t flush(const View<double>& output);

  /// Drops the stream and begins a new one.
  void reset();

  /// A whole signal, with no latency: fills `output`, of any length, with the result from its frame 0.
  /// It drops any stream, as `reset` does. On a GPU, long arrays in host memory are copied by several
  /// threads, through buffers that the device keeps.
  void convolve(const View<const float>& input, const View<float>& output);
  void convolve(const View<const double>& input, const View<double>& output);

 private:
  std::unique_ptr<internal::StreamingConvolver> body_;
};

}  // namespace bandwright
