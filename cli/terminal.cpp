#include "terminal.h"

#include <cerrno>
#include <new>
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

void print_warnings(std::span<const std::string> messages) {
  for (const std::string& message : messages) print_warning(message);
}

void print_error(std::string_view message) { print(stderr, "bandwright: " + harmless(message) + "\n"); }

std::string message_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return "out of memory; use a smaller size, fewer taps, shorter delays or fewer threads";
  const auto* refusal = dynamic_cast<const std::system_error*>(&error);
  if (refusal != nullptr && refusal->code() == std::errc::resource_unavailable_try_again)
    return "the system refuses another thread, for lack of memory or by a limit; use fewer --threads";
  return error.what();
}

}  // namespace bandwright::cli
