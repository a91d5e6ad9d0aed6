// A whole chain, one block at a time, from interleaved frames to metered, interleaved frames.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "audio/chain.h"
#include "audio/convolution_schedule.h"
#include "audio/staged/staged_workspace.h"
#include "run/report.h"
#include "run/workspace.h"

namespace bandwright::internal {

struct LiveFormat {
  Precision precision = Precision::float32;
  SampleFormat input = SampleFormat::f32;
  Encoding output;
  Index block = 0;  ///< At most `kLongestStagedBlock`.
};

class LiveChain {
 public:
  /// The device is the CPU, and must outlive it.
  LiveChain(Device& device, const Chain& chain, const LiveFormat& format);

  [[nodiscard]] Index block() const { return format_.block; }
  [[nodiscard]] Index input_frame_bytes() const { return inputs_ * bytes_of(format_.input); }
  [[nodiscard]] Index output_frame_bytes() const { return outputs_ * bytes_of(format_.output.format); }
  /// The frames that the next call of `process` takes, and computes.
  [[nodiscard]] Span next() const { return {now_, format_.block}; }

  /// Takes `count` frames, and silence for the rest of the block. `output` gets `wanted`, a part of `next()`.
  /// Returns false if a sample is not finite: `output` is then silent, and the chain is spoilt.
  /// It never allocates, locks or waits.
  [[nodiscard]] bool process(const std::byte* input, Index count, std::byte* output, Span wanted) noexcept;

  /// The device, and the meters so far.
  [[nodiscard]] const Report& report() const { return report_; }
  [[nodiscard]] std::vector<std::string> passes() const;

 private:
  struct ReadyLink {
    ReadyLink(Device& device, const Link& link, const LiveFormat& format);

    Program filters;
    StagedWorkspace filtering;
    std::optional<Program> shapers;
    std::optional<Workspace> shaping;
  };

  [[nodiscard]] Operand lines_at(Span frames) const;
  /// Encodes the first `lines`, and says whether all their samples were finite.
  bool encode(const Kernel& kernel, Index lines, Span frames, std::byte* output, Span wanted);
  void rehearse();

  LiveFormat format_;
  Index inputs_;
  Index outputs_;
  std::vector<std::unique_ptr<ReadyLink>> links_;
  std::shared_ptr<const Kernel> decode_;
  std::shared_ptr<const Kernel> encode_;
  std::shared_ptr<const Kernel> probe_;
  std::unique_ptr<Queue> queue_;
  std::vector<Meter> meters_;  // Of one block, for the most lines that any link has.
  Allocation lines_;           // Every link works here, in place.
  std::vector<std::byte> probed_;
  Report report_;
  Index now_ = 0;
};

}  // namespace bandwright::internal
