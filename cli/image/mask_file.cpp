#include "mask_file.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/host_memory.h"
#include "files/file_name.h"
#include "image/periodic/gain_picture.h"
#include "option_picture.h"
#include "samples.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

void check_shape(const std::string& name, const ImageInfo& info) {
  const int colours = info.colour_channels();
  if (info.planes() != 1 || (colours != 1 && colours != 3) || info.colour_model != ColourModel::grey_or_rgb)
    fail(kInvalid, "{}; a mask must be one plane, grey or RGB", describe_image(name, info));
}

std::vector<double> gains_in(const Image& picture) {
  const ImageInfo& info = picture.info();
  const double white = full_scale_of(info);
  std::vector<double> gains(info.height * info.width);
  with_samples(picture, [&](auto samples) {
    for (Index pixel = 0; pixel < std::ssize(gains); ++pixel) {
      const auto channels = samples.subspan(pixel * info.channels, info.channels);
      const double level = std::ranges::min(channels.first(info.colour_channels())) / white;
      const double cover = info.has_alpha ? channels.back() / white : 1;
      gains[pixel] = (info.premultiplied ? level : level * cover) + (1 - cover);
    }
  });
  return gains;
}

ImageOutput plan_mask_output(const std::filesystem::path& path, Index height, Index width) {
  // Floats where the type holds them, and otherwise 16 bits.
  return plan_image_output(path, {.height = height, .width = width, .type = PixelType::f32}, std::nullopt,
                           /*normalized=*/true);
}

}  // namespace

std::shared_ptr<const DrawnGains> read_mask(const std::filesystem::path& path, const ImageArguments& image,
                                            ImageJob& job) {
  const Image picture = read_option_picture(path, "--mask", check_shape, image, job);
  const ImageInfo& info = picture.info();
  auto mask = std::make_shared<const DrawnGains>(DrawnGains{info.height, info.width, gains_in(picture)});
  // Levels meant for another type: 0 and 1 as integers, or 0 and 255 as floats.
  const double white = full_scale_of(info);
  const double brightest = std::ranges::max(mask->values);
  if (is_float(info.type) ? brightest == 255 || brightest == 65535 : brightest > 0 && brightest < 0.01) {
    job.warnings.push_back(
        fmt::format("{}: its brightest pixel is {:g}, a gain of {:.3g}; to pass a frequency as "
                    "it is, make it white, which is {:g}",
                    input_name(path), brightest * white, brightest, white));
  }
  return mask;
}

void check_mask_type(const std::filesystem::path& path) {
  if (container_of(path) == ImageContainer::jpeg)
    fail(kInvalid, "{}: JPEG would change a mask's gains; write .png or .tif", output_name(path));
}

SidePicture plan_saved_mask(const std::filesystem::path& path, const Gains& gains, bool keeps_mean,
                            const ImageTask& task) {
  const std::string name = output_name(path);
  const ImageInfo& input = task.input.info();
  const ImageOutput output = plan_mask_output(path, input.height, input.width);
  require_host_memory(name, kGainPictureBytes * static_cast<double>(output.info.samples()));
  std::optional<DrawnGains> mask =
      gain_picture(gains, input.height, input.width, task.arguments.common.threads);
  if (!mask) {
    fail(kInvalid,
         "{}: a mask cannot shift phases, as a kernel does that is not symmetric about its centre; leave out "
         "--kernel or --save-mask",
         name);
  }
  if (keeps_mean) mask->values[mask->index_of(0, 0)] = 1;

  const bool is_whole = !is_float(output.info.type);
  const double white = full_scale_of(output.info);
  const auto [least, most] = std::ranges::minmax(mask->values);
  if (is_whole && (least * white <= -0.5 || most * white >= white + 0.5))
    fail(kInvalid, "{}: holds only gains from 0 to 1, not {:.3g} to {:.3g}; write .tif", name, least, most);
  Image picture(output.info, name);
  with_samples(picture, [&]<class Sample>(std::span<Sample> samples) {
    std::ranges::transform(mask->values, samples.begin(), [&](double gain) {
      return static_cast<Sample>(is_whole ? std::round(gain * white) : gain);
    });
  });
  return {path, output, [picture] { return picture; }};
}

}  // namespace bandwright::cli
