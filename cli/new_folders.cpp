#include "new_folders.h"

#include <system_error>

#include "core/fail.h"

namespace bandwright::cli {

namespace fs = std::filesystem;

NewFolders::~NewFolders() {
  std::error_code in_use;  // A folder that someone has put a file in stays.
  for (; !created_.empty(); created_.pop_back()) fs::remove(created_.back(), in_use);
}

void NewFolders::create(const fs::path& folder) {
  fs::path so_far;
  for (const fs::path& part : folder) {
    so_far /= part;
    std::error_code error;
    if (fs::create_directory(so_far, error)) created_.push_back(so_far);
    if (!error) continue;
    internal::fail(ErrorCode::input_output, "{}: cannot make this folder: {}; name another", folder.string(),
                   error == std::errc::file_exists ? so_far.string() + " is a file" : error.message());
  }
}

}  // namespace bandwright::cli
