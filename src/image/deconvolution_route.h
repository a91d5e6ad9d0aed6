// Undoes a blur H. Unless an edge is given, the scene x lies on a periodic canvas that is larger than the
// picture y, and is estimated there too, so that no guess at what lies beyond the edges can make it ring. M
// is 1 on the picture and 0 on the rest, and H' is H turned round.
//
// Richardson-Lucy, with Bertero and Boccacci's weights:  x <- x H'(M y / H x) / H'M.
//
// Wiener's filter W needs all of y. The part that was not seen is taken to be what the result would blur to,
// y = H W y, which Nesterov's iteration finds. Then W y minimises |M (H x - y)|^2 + balance |L x|^2.
#pragma once

#include <memory>

#include "image/spectral_route.h"

namespace bandwright::internal {

class DeconvolutionRoute {
 public:
  /// Before the planes are cut into chunks.
  DeconvolutionRoute(ScheduleBuilder& builder, const Deblur& deblur);

  /// The round that serves all planes.
  void add_preparation();
  void add_steps(const Site& from, const Delivery& delivery);

 private:
  [[nodiscard]] bool is_wiener() const {
    return deblur_.options.method == DeconvolutionOptions::Method::wiener;
  }
  [[nodiscard]] bool is_open() const { return !builder_.problem().options.edge; }
  [[nodiscard]] Gains gains_of(bool blurs_again) const;
  [[nodiscard]] Extent choose_canvas() const;

  Site add_canvas(const Site& picture, Edge edge);
  Site add_richardson_lucy(const Site& from);
  Site add_wiener(const Site& from);

  ScheduleBuilder& builder_;
  const Deblur& deblur_;
  Extent picture_;
  Extent canvas_;
  std::unique_ptr<SpectralRoute> route_;
  PlacedMask mask_;  // H or W.
  Site weights_;     // H'M or M.
};

}  // namespace bandwright::internal
