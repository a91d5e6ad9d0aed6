#include "terminal.h"

#include <cerrno>
#include <system_error>

#include "core/fail.h"
#include "text.h"

namespace bandwright::cli {

void print(std::FILE* stream, std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (!written && stream == stdout) {
    internal::fail(ErrorCode::input_output, "standard output: cannot write: {}",
                   std::generic_category().message(errno));
  }
}

void print_warning(std::string_view message) {
  print(stderr, "bandwright: warning: " + harmless(message) + "\n");
}

void print_error(std::string_view message) { print(stderr, "bandwright: " + harmless(message) + "\n"); }

}  // namespace bandwright::cli
