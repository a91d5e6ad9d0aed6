#include "option_picture.h"

#include "core/fail.h"
#include "core/host_memory.h"
#include "files/file_name.h"
#include "pixel_check.h"

namespace bandwright::cli {
namespace {

using namespace internal;

void claim_standard_input(std::string_view option, const ImageArguments& image, ImageJob& job) {
  const std::string other = image.input == "-" ? "IN" : job.option_on_standard_input;
  if (!other.empty()) {
    fail(ErrorCode::invalid_argument,
         "standard input can be only one of {} and {}; name a file for the other", other, option);
  }
  job.option_on_standard_input = option;
}

}  // namespace

Image read_option_picture(const std::filesystem::path& path, std::string_view option, const ShapeCheck& check,
                          const ImageArguments& image, ImageJob& job) {
  if (path == "-") claim_standard_input(option, image, job);
  const std::string name = input_name(path);
  const std::unique_ptr<ImageReader> file = open_image(InputFile(path));
  const ImageInfo& info = file->info();
  check(name, info);
  require_host_memory(name, static_cast<double>(info.samples()) * (sizeof(double) + bytes_of(info.type)));
  Image picture(info, name);
  file->read(0, info.planes(), picture.bytes());
  require_finite_pixels(name, picture);
  job.files_read.push_back(path);
  job.warnings.insert(job.warnings.end(), file->warnings().begin(), file->warnings().end());
  return picture;
}

}  // namespace bandwright::cli
