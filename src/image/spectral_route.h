// Filters in the frequency domain: three fused passes where both sides fit a line of the device, and
// otherwise the ordinary FFT between a pass that decodes and one that encodes.
#pragma once

#include "image/schedule_builder.h"

namespace bandwright::internal {

class SpectralRoute {
 public:
  /// Cuts the planes into chunks, and takes the start of the scratch memory.
  SpectralRoute(ScheduleBuilder& builder, const Gains& gains);

  /// Whether the bin at frequency 0 is the plane's own mean.
  [[nodiscard]] bool can_keep_mean() const { return sides_.down.extension != Extension::padded; }

  void add_steps(bool keeps_mean, const Delivery& delivery);

 private:
  [[nodiscard]] bool is_cosine() const { return sides_.down.extension == Extension::cosine; }

  IndexPlaces add_padding();
  MaskKind add_mask(bool keeps_mean, TablePlaces& places);
  ImageStep plane_step(PlanePass::Step step, const Side& side);
  void add_fused(bool keeps_mean, const Delivery& delivery);
  FftSchedule transform(bool inverse);
  void add_unfused(bool keeps_mean, const Delivery& delivery);

  ScheduleBuilder& builder_;
  const Gains& gains_;
  Sides sides_;
  bool is_fused_;
  Site spectrum_;
};

}  // namespace bandwright::internal
