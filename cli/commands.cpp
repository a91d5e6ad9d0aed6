#include "commands.h"

namespace bandwright::cli {

std::vector<Command> all_commands() {
  return {crossover_command(), convolve_command(),   run_command(),      filter_command(),
          sobel_command(),     deconvolve_command(), spectrum_command(), fft_command(),
          check_command(),     compare_command(),    devices_command()};
}

}  // namespace bandwright::cli
