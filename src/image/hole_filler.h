// Fills missing pixels by normalised convolution: the blur of the known pixels, over the blur of their
// presence. A hole takes the first blur that covers it, of sigma 1, 2, 4 and so on, and then counts as known.
#pragma once

#include <memory>

#include "image/spectral_route.h"

namespace bandwright::internal {

class HoleFiller {
 public:
  /// Before the planes are cut into chunks.
  explicit HoleFiller(ScheduleBuilder& builder);

  /// Returns a copy with none missing. Where all were, they are 0.
  Site add_filling(const Site& pixels);

 private:
  ScheduleBuilder& builder_;
  Extent extent_;
  std::unique_ptr<SpectralRoute> route_;
};

}  // namespace bandwright::internal
