#include "kernel_file.h"

#include <algorithm>

#include "core/fail.h"
#include "files/file_name.h"
#include "memory_check.h"
#include "pixel_check.h"
#include "samples.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

void check_shape(const std::string& name, const ImageInfo& info, std::string_view noun, bool is_3d) {
  const std::string file = describe_image(name, info);
  if (info.channels != 1) {
    fail(kInvalid, "{}; {} must be {}, without alpha", file, noun, is_3d ? "grey" : "one grey plane");
  }
  if (info.planes() == 1) return;
  if (!is_3d)
    fail(kInvalid, "{}; without --3d {} must be one grey plane, so give --3d or one plane", file, noun);
  const auto deepest = std::ranges::max_element(info.stack);
  if (*deepest != info.planes() || info.axes[deepest - info.stack.begin()] == 'C') {
    fail(kInvalid, "{}; {} must be one volume, so save one channel and one time point of it", file, noun);
  }
}

}  // namespace

KernelFile read_kernel(const std::filesystem::path& path, std::string_view option, std::string_view noun,
                       bool is_3d, const ImageArguments& image, ImageJob& job) {
  if (path == "-" && image.input == "-")
    fail(kInvalid, "standard input can be only one of IN and {}; name a file for the other", option);
  const std::string name = input_name(path);
  const std::unique_ptr<ImageReader> file = open_image(InputFile(path));
  const ImageInfo& info = file->info();
  check_shape(name, info, noun, is_3d);
  require_host_memory(name, static_cast<double>(info.samples()) * (sizeof(double) + bytes_of(info.type)));
  Image picture(info, name);
  file->read(0, info.planes(), picture.bytes());
  require_finite_pixels(name, picture);
  job.files_read.push_back(path);
  job.warnings.insert(job.warnings.end(), file->warnings().begin(), file->warnings().end());

  std::vector<Index> shape = {info.height, info.width};
  if (info.planes() > 1) shape.insert(shape.begin(), info.planes());
  return {name, info, shape,
          with_samples(picture, [](auto taps) { return std::vector<double>(taps.begin(), taps.end()); })};
}

}  // namespace bandwright::cli
