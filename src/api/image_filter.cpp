#include "bandwright/image_filter.h"

#include "api/guarded.h"
#include "fft/plan_cache.h"
#include "image/image_filterer.h"

namespace bandwright {

ImageFilter::ImageFilter(const Device& device, ImageSize size, const Mask& mask, const ImageOptions& options)
    : body_(internal::guarded([&] {
        return std::make_shared<internal::ImageFilterer>(device.body_->device(), size, *mask.body_, options);
      })) {}

ImageFilter::ImageFilter(const Device& device, ImageSize size, const Sobel& sobel,
                         const ImageOptions& options)
    : body_(internal::guarded([&] {
        return std::make_shared<internal::ImageFilterer>(device.body_->device(), size, sobel, options);
      })) {}

ImageFilter::ImageFilter(const Device& device, ImageSize size, const Deconvolution& deconvolution,
                         const ImageOptions& options)
    : body_(internal::guarded([&] {
        return std::make_shared<internal::ImageFilterer>(device.body_->device(), size, *deconvolution.body_,
                                                         options);
      })) {}

void ImageFilter::apply(const Pixels<const void>& input, const Pixels<void>& output) const {
  internal::guarded([&] { body_->apply(input, output); });
}

}  // namespace bandwright
