#include "pixel_warnings.h"

#include <fmt/format.h>

#include <utility>

#include "pixel_check.h"

namespace bandwright::cli {

using namespace internal;

PixelWarnings::PixelWarnings(ImageTask& task, const ImageOperation& operation, std::optional<Missing> missing,
                             const ImageInfo& output)
    : task_(task) {
  if (!is_float(output.type) && missing != Missing::fill) {
    on_missing_ = fmt::format(
        "{}: has missing pixels, which {} cannot hold, so they were filled; to keep them, write a .tif with "
        "--format f32, or else give --nan fill",
        task.input.name(), name_of(output.type));
  }
  const auto* deblur = std::get_if<Deblur>(&operation);
  if (deblur != nullptr && deblur->options.method == DeconvolutionOptions::Method::richardson_lucy) {
    on_negative_ = fmt::format(
        "{}: has negative pixels, which Richardson-Lucy treats as 0; to keep them, use --method wiener",
        task.input.name());
  }
}

void PixelWarnings::inspect(const Chunk& chunk) {
  if (!on_missing_.empty() && chunk.has_missing) task_.warnings.push_back(std::exchange(on_missing_, {}));
  if (!on_negative_.empty() && has_negative_pixels(chunk.input, task_.input.info()))
    task_.warnings.push_back(std::exchange(on_negative_, {}));
}

}  // namespace bandwright::cli
