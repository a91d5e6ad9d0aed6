#include "memory_gate.h"

#include <algorithm>

namespace bandwright::cli {

MemoryGate::Share::Share(MemoryGate& gate, double bytes)
    : gate_(gate), bytes_(std::min(static_cast<std::int64_t>(std::min(bytes, 0x1p62)), gate.budget_)) {
  std::unique_lock lock(gate.mutex_);
  const std::uint64_t ticket = gate.tickets_++;
  gate.changed_.wait(lock, [&] { return gate.served_ == ticket && gate.free_ >= bytes_; });
  gate.free_ -= bytes_;
  ++gate.served_;
  gate.changed_.notify_all();
}

MemoryGate::Share::~Share() {
  const std::scoped_lock lock(gate_.mutex_);
  gate_.free_ += bytes_;
  gate_.changed_.notify_all();
}

}  // namespace bandwright::cli
