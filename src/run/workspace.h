#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "run/program.h"

namespace bandwright::internal {

enum class Continuity : std::uint8_t {
  fresh,      ///< Depend on nothing but the input, which must hold the schedule's `history`.
  continued,  ///< Begin where this workspace's last run ended; `recent_history` is enough.
};

/// A queue, and the scratch memory to run a program on it. The program must outlive it.
class Workspace {
 public:
  Workspace(const Program& program, const QueueOptions& options);

  [[nodiscard]] Queue& queue() const { return *queue_; }

  /// Enqueues the computation of `frames`: any number, from a multiple of the schedule's hop. A schedule
  /// that meters its output needs `meters`, one for each line.
  void run(const Operand& input, const Operand& output, Span frames, Continuity continuity,
           Memory meters = {});

 private:
  const Program& program_;
  std::vector<Allocation> memory_;
  bool has_scratch_ = false;
  std::unique_ptr<Queue> queue_;  // Last, so that its work ends before the memory goes.
};

}  // namespace bandwright::internal
