#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include "command_line.h"
#include "commands.h"
#include "ending_signals.h"
#include "terminal.h"

namespace {

constexpr int kErrorStatus = 2;

/// If the caller closed a standard stream, the next file opened would take its number, and messages would
/// land in the sound. The stand-ins are opened the wrong way round, so that using one still fails.
void reserve_standard_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) != -1) continue;
    if (open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) == -1) return;
  }
}

}  // namespace

int main(int count, char** arguments) {
  using namespace bandwright::cli;

  reserve_standard_streams();
  // A closed pipe or a limit on file size then fails the write, which is reported and cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  catch_ending_signals();
  try {
    return run_command_line(all_commands(), count, arguments);
  } catch (const std::exception& error) {
    print_error(message_of(error));
  }
  return kErrorStatus;
}
