#include "bandwright/deconvolution.h"

#include <utility>

#include "api/guarded.h"
#include "api/host_array.h"
#include "image/deconvolution.h"

namespace bandwright {

Deconvolution::Deconvolution(const View<const double>& psf, const DeconvolutionOptions& options)
    : body_(internal::guarded([&] {
        internal::HostArray copy = internal::copy_of(psf, "a PSF");
        return std::make_shared<const internal::Deblur>(
            internal::deconvolution_of(copy.shape, std::move(copy.values), options));
      })) {}

}  // namespace bandwright
