#include "picture_names.h"

#include "core/fail.h"
#include "files/file_name.h"
#include "files/image/image_file.h"
#include "files/npy_header.h"

namespace bandwright::cli {
namespace {

namespace fs = std::filesystem;
using namespace internal;

bool is_writable(const fs::path& name) {
  try {
    container_of(name);
    return name.has_extension();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

bool seems_to_be_picture(const fs::path& path) {
  if (is_writable(path)) return true;
  InputFile file(path);
  return looks_like_image(file) || is_from_numpy(file);
}

void check_picture_extension(const std::string& extension, std::string_view text) {
  if (is_writable("picture" + extension)) return;
  fail(ErrorCode::invalid_argument,
       "'{}' is not one of png, tif, ome.tif, fits, jpg, pgm, ppm, pnm, pfm, npy", text);
}

fs::path picture_output_name(fs::path name, const std::optional<std::string>& extension) {
  if (!extension && is_writable(name)) return name;
  if (extension_of(name) == ".fz") {
    name.replace_extension();
    if (!is_writable(name) || container_of(name) != ImageContainer::fits) name += ".fits";
    return picture_output_name(name, extension);
  }
  name.replace_extension();
  if (extension_of(name) == ".ome") name.replace_extension();
  return name += extension.value_or(".tif");
}

}  // namespace bandwright::cli
