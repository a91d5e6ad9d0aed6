#include "files/file_name.h"

#include "files/text.h"

namespace bandwright::internal {

std::string input_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.native();
}

std::string output_name(const std::filesystem::path& path) {
  return path == "-" ? "standard output" : path.native();
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().native()); }

bool is_untyped_stream(const std::filesystem::path& path) {
  std::error_code missing;
  return !path.has_extension() && std::filesystem::is_other(path, missing);
}

}  // namespace bandwright::internal
