#include "distinct_files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <string>

#include "core/fail.h"
#include "files/file_name.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;

struct Identity {
  std::string name;
  std::optional<std::pair<dev_t, ino_t>>
      inode;         ///< Of a regular file: a terminal or socket may be both ends.
  fs::path planned;  ///< Of a file that does not exist yet, with links resolved.

  [[nodiscard]] bool is(const Identity& other) const {
    return (inode && inode == other.inode) || (!planned.empty() && planned == other.planned);
  }
};

Identity identify(const fs::path& path, int standard_stream) {
  Identity identity{.name = standard_stream == STDIN_FILENO ? internal::input_name(path)
                                                            : internal::output_name(path)};
  struct stat status{};
  if ((path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) != 0) {
    std::error_code unresolved;  // Opening such a path will fail, with a better message.
    identity.planned = fs::weakly_canonical(fs::absolute(path, unresolved), unresolved);
  } else if (S_ISREG(status.st_mode)) {
    identity.inode = {status.st_dev, status.st_ino};
  }
  return identity;
}

void refuse_same(const Identity& output, const std::vector<Identity>& others, std::string_view role) {
  for (const Identity& other : others) {
    if (!output.is(other)) continue;
    internal::fail(ErrorCode::invalid_argument, "{}: this output is also {}{}; write to another file",
                   output.name, role, other.name == output.name ? "" : " (" + other.name + ")");
  }
}

}  // namespace

void require_distinct_files(const std::vector<fs::path>& inputs, const std::vector<fs::path>& outputs) {
  std::vector<Identity> read;
  read.reserve(inputs.size());
  for (const fs::path& path : inputs) read.push_back(identify(path, STDIN_FILENO));
  std::vector<Identity> written;
  for (const fs::path& path : outputs) {
    Identity output = identify(path, STDOUT_FILENO);
    refuse_same(output, read, "an input");
    refuse_same(output, written, "another output");
    written.push_back(std::move(output));
  }
}

bool is_standard_output(const fs::path& path) {
  if (path == "-") return true;
  struct stat named{};
  struct stat standard{};
  return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
         named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

}  // namespace bandwright::cli
