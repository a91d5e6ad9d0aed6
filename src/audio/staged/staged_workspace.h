#pragma once

#include <memory>
#include <vector>

#include "audio/staged/timetable.h"
#include "run/program.h"

namespace bandwright::internal {

/// Runs a program of `schedule_stages` on the CPU, on the calling thread alone. After construction it never
/// allocates, locks or waits, and all its memory has been touched. The program must outlive it.
class StagedWorkspace {
 public:
  explicit StagedWorkspace(const Program& program);

  [[nodiscard]] Queue& queue() const { return *queue_; }

  /// Computes `frames`, which begin where the last run ended. It reads no input but theirs, so the result is
  /// not late, and `output` may be `input`. A run that ends within a block must be the stream's last.
  void run(const Operand& input, const Operand& output, Span frames);

  /// Forgets the stream, and goes back to frame 0.
  void reset();

 private:
  void take_block(const Operand& input);
  void run_task(const Task& task);
  void mix(std::size_t step, const Operand& output);
  [[nodiscard]] Launch launch_of(std::size_t step, Index hop) const;

  const Program& program_;
  const Schedule& schedule_;
  Timetable timetable_;
  std::vector<Allocation> memory_;
  std::unique_ptr<Queue> queue_;
  Index now_ = 0;  // The frames taken.
};

}  // namespace bandwright::internal
