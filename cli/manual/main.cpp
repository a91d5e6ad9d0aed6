// Run by the build: fills in the frames of the manual page and the completion, in the current folder.
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "commands.h"
#include "completion.h"
#include "core/fail.h"
#include "manual_page.h"

namespace {

using bandwright::ErrorCode;
using bandwright::internal::fail;

/// Writes the file that is named as `frame` less its ".in", with `text` for the frame's marked line.
void fill_in(const std::filesystem::path& frame, const std::string& text) {
  constexpr std::string_view kMark = "%COMMANDS%\n";
  std::ifstream input(frame);
  std::string whole(std::istreambuf_iterator<char>(input), {});
  const std::size_t mark = whole.find(kMark);
  if (mark == std::string::npos)
    fail(ErrorCode::invalid_data, "{} is missing or has no mark", frame.string());
  std::ofstream output(frame.stem());
  output << whole.replace(mark, kMark.size(), text) << std::flush;
  if (!output) fail(ErrorCode::input_output, "{} could not be written", frame.stem().string());
}

}  // namespace

int main(int count, char** arguments) {
  using namespace bandwright::cli;
  try {
    if (count != 3)
      fail(ErrorCode::invalid_argument, "give the frames of the manual page and the completion");
    fill_in(arguments[1], manual_sections(all_commands()));
    fill_in(arguments[2], completion_tables(all_commands()));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
