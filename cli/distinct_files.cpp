#include "distinct_files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "core/fail.h"
#include "files/file_name.h"
#include "files/output_file.h"
#include "files/text.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;

/// A regular file is known by its inode, and one that does not exist yet by its path, with links resolved.
/// Anything else has no identity, since a terminal or a socket may be both ends.
using Identity = std::variant<std::pair<dev_t, ino_t>, fs::path>;
using Names = std::map<Identity, std::string>;

std::optional<Identity> identify(const fs::path& path, int standard_stream) {
  struct stat status{};
  if ((path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) == 0) {
    return S_ISREG(status.st_mode) ? std::optional<Identity>(std::pair(status.st_dev, status.st_ino))
                                   : std::nullopt;
  }
  std::error_code unresolved;  // Opening such a path will fail, with a better message.
  fs::path planned = fs::weakly_canonical(fs::absolute(internal::follow_links(path), unresolved), unresolved);
  return planned.empty() ? std::nullopt : std::optional<Identity>(std::move(planned));
}

/// Whether names beside `path` would be the same in either case, as on FAT. Only a trial tells.
bool ignores_case(fs::path path) {
  std::error_code missing;
  while (path.has_relative_path() && !fs::is_directory(path, missing)) path = path.parent_path();
  const fs::path name = internal::hidden_name_in(path);
  const internal::ProvisionalPath trial(name, [](const char* made) { mkdir(made, S_IRWXU); });
  std::string capitalised = name.filename();
  capitalised[1] = 'B';
  return access((path / capitalised).c_str(), F_OK) == 0;
}

void refuse_same(const Identity& output, const std::string& name, const Names& others,
                 std::string_view role) {
  const auto other = others.find(output);
  if (other == others.end()) return;
  internal::fail(ErrorCode::invalid_argument, "{}: this output is also {}{}; write to another file", name,
                 role, other->second == name ? "" : " (" + other->second + ")");
}

}  // namespace

void require_distinct_files(const std::vector<fs::path>& inputs, const std::vector<fs::path>& outputs) {
  Names read;
  for (const fs::path& path : inputs) {
    if (const auto input = identify(path, STDIN_FILENO)) read.try_emplace(*input, internal::input_name(path));
  }
  Names written;
  Names in_lower_case;
  for (const fs::path& path : outputs) {
    const std::optional<Identity> output = identify(path, STDOUT_FILENO);
    if (!output) continue;
    const std::string name = internal::output_name(path);
    refuse_same(*output, name, read, "an input");
    refuse_same(*output, name, written, "another output");
    written.try_emplace(*output, name);
    const auto* planned = std::get_if<fs::path>(&*output);
    if (planned == nullptr) continue;
    const Identity folded = fs::path(internal::lower_case(planned->native()));
    if (!in_lower_case.try_emplace(folded, name).second && ignores_case(*planned))
      refuse_same(folded, name, in_lower_case, "another output, since this disk ignores case");
  }
}

}  // namespace bandwright::cli
