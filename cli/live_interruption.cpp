#include "live_interruption.h"

#include <atomic>
#include <chrono>
#include <csignal>

#include "ending_signals.h"

namespace bandwright::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<Clock::time_point> interrupted_at;
static_assert(decltype(interrupted_at)::is_always_lock_free);

void on_signal(int number) {
  Clock::time_point first;
  if (interrupted_at.compare_exchange_strong(first, Clock::now())) return;
  // Two in a row are one request: `timeout` signals both its command and the command's group.
  if (Clock::now() - first < std::chrono::seconds(1)) return;
  end_by_signal(number);
}

}  // namespace

void catch_interruptions() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  sigfillset(&action.sa_mask);
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // `nohup` means to carry on.
}

bool is_interrupted() { return interrupted_at.load() != Clock::time_point(); }

}  // namespace bandwright::cli
