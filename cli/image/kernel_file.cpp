#include "kernel_file.h"

#include "core/fail.h"
#include "files/file_name.h"
#include "option_picture.h"
#include "samples.h"
#include "volumes.h"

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
  const std::string axes = long_axes(info).letters;
  if (axes.size() > 1) {
    fail(kInvalid, "{}: has {}; {} must be one volume, so save one channel and one time point of it", name,
         describe_axes(info), noun);
  }
  if (axes == "C") {
    fail(kInvalid,
         "{}: its {} planes are labelled as channels, but {} must be one volume; save them as z slices", name,
         info.planes(), noun);
  }
}

}  // namespace

KernelFile read_kernel(const std::filesystem::path& path, std::string_view option, std::string_view noun,
                       bool is_3d, const ImageArguments& image, ImageJob& job) {
  const auto check = [&](const std::string& name, const ImageInfo& info) {
    check_shape(name, info, noun, is_3d);
  };
  const Image picture = read_option_picture(path, option, check, image, job);
  const ImageInfo& info = picture.info();
  std::vector<Index> shape = {info.height, info.width};
  if (info.planes() > 1) shape.insert(shape.begin(), info.planes());
  return {input_name(path), info, shape,
          with_samples(picture, [](auto taps) { return std::vector<double>(taps.begin(), taps.end()); })};
}

}  // namespace bandwright::cli
