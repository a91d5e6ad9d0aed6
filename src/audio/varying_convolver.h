// A convolution of whole signals whose taps come with each call, from the device's own memory. The host
// never sees them, so it need not wait for them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "run/caller_lines.h"
#include "run/workspace.h"

namespace bandwright::internal {

/// For each output, its one input and filter. Every input and filter up to the highest is used.
struct Pairing {
  std::size_t input = 0;
  std::size_t filter = 0;
};

/// For one thread at a time.
class VaryingConvolver {
 public:
  VaryingConvolver(std::shared_ptr<Device> device, const std::vector<Pairing>& outputs, Index taps,
                   Precision precision, std::optional<void*> cuda_stream);

  /// Fills the output's frames, which may begin after 0. Throws unless all three are contiguous lines in the
  /// precision of the arithmetic, which the device can reach.
  void convolve(const CallerLines& input, const CallerLines& taps, const CallerLines& output);

 private:
  struct Plan {
    Schedule schedule;
    std::vector<Step> analysis;  ///< From the taps' partitions to their spectra.
    Index filters = 0;
  };

  static Plan plan_for(const std::vector<Pairing>& outputs, Index taps, Precision precision,
                       const Limits& limits);
  VaryingConvolver(std::shared_ptr<Device>& device, Plan plan, Index taps, Precision precision,
                   std::optional<void*> cuda_stream);
  [[nodiscard]] Operand operand_of(const CallerLines& lines, Index count) const;

  std::shared_ptr<Device> device_;
  Precision precision_;
  bool on_callers_stream_;
  Index filters_;
  Index taps_;
  Program program_;
  std::vector<Step> analysis_;
  std::vector<std::shared_ptr<const Kernel>> analysis_kernels_;
  std::shared_ptr<const Kernel> scale_;
  Workspace workspace_;  // Last, so that its work ends before any memory goes.
};

}  // namespace bandwright::internal
