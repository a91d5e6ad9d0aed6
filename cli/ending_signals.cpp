#include "ending_signals.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string_view>
#include <tuple>

#include "files/provisional_path.h"

namespace bandwright::cli {
namespace {

struct Ending {
  int number;
  std::string_view message;  ///< It begins on a new line, for a terminal.
};

constexpr std::array<Ending, 4> kEndings = {{
    {SIGINT, "\nbandwright: stopped by SIGINT; no unfinished file was kept\n"},
    {SIGTERM, "\nbandwright: stopped by SIGTERM; no unfinished file was kept\n"},
    {SIGHUP, "\nbandwright: stopped by SIGHUP; no unfinished file was kept\n"},
    {SIGXCPU, "\nbandwright: stopped by the limit on CPU time (SIGXCPU); no unfinished file was kept\n"},
}};

void say(std::string_view message) {
  if (isatty(STDERR_FILENO) == 0) message.remove_prefix(1);
  // A pipe that nobody reads must not keep us alive.
  pollfd watched{STDERR_FILENO, POLLOUT, 0};
  if (poll(&watched, 1, 0) == 1) std::ignore = write(STDERR_FILENO, message.data(), message.size());
}

}  // namespace

void catch_ending_signals() {
  struct sigaction action{};
  action.sa_handler = end_by_signal;
  sigfillset(&action.sa_mask);
  for (const Ending& ending : kEndings) {
    struct sigaction before{};
    sigaction(ending.number, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(ending.number, &action, nullptr);
  }
}

void end_by_signal(int number) {
  internal::remove_provisional_paths();
  for (const Ending& ending : kEndings) {
    if (ending.number == number) say(ending.message);
  }
  std::signal(number, SIG_DFL);
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, number);
  pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
  std::raise(number);
  _exit(128 + number);  // The first process of a container outlives its own signals.
}

}  // namespace bandwright::cli
