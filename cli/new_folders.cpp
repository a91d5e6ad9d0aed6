#include "new_folders.h"

#include <system_error>

#include "core/fail.h"

namespace bandwright::cli {

namespace fs = std::filesystem;

NewFolders::~NewFolders() {
  while (!created_.empty()) created_.pop_back();
}

void NewFolders::create(const fs::path& folder) {
  fs::path so_far;
  for (const fs::path& part : folder) {
    so_far /= part;
    std::error_code error;
    if (fs::is_directory(so_far, error)) continue;
    bool is_ours = false;
    created_.emplace_back(so_far, [&](const char* path) {
      is_ours = fs::create_directory(path, error);
      if (!error) return;
      internal::fail(ErrorCode::input_output, "{}: cannot make this folder: {}; name another",
                     folder.string(),
                     error == std::errc::file_exists ? so_far.string() + " is a file" : error.message());
    });
    if (!is_ours) created_.back().keep();  // Another process has just made it.
  }
}

void NewFolders::keep() {
  for (internal::ProvisionalPath& folder : created_) folder.keep();
}

}  // namespace bandwright::cli
