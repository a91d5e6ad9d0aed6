#include "kernel_file.h"

#include <utility>
#include <vector>

#include "core/fail.h"
#include "files/file_name.h"
#include "files/image/image_file.h"
#include "image_result.h"
#include "memory_check.h"
#include "pixel_check.h"
#include "samples.h"
#include "terminal.h"

namespace bandwright::cli {

using namespace internal;

Gains read_kernel(const std::filesystem::path& path) {
  const std::string name = input_name(path);
  const LoadedImage file = read_image(InputFile(path));
  const ImageInfo& info = file.image.info();
  if (info.planes() != 1 || info.channels != 1) {
    fail(ErrorCode::invalid_argument, "{}; a kernel must be one grey plane, without alpha",
         describe_image(name, info));
  }
  require_finite_pixels(name, file.image);
  require_host_memory(name, static_cast<double>(info.samples()) * sizeof(double));
  for (const std::string& warning : file.warnings) print_warning(warning);
  return kernel_gains(info.height, info.width, with_samples(file.image, [](auto taps) {
                        return std::vector<double>(taps.begin(), taps.end());
                      }));
}

}  // namespace bandwright::cli
