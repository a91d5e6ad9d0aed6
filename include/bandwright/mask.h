#pragma once

#include <cstdint>
#include <memory>

#include "bandwright/view.h"

namespace bandwright {

namespace internal {
struct Gains;
}

/// The low-pass L from which every band is made, at the radial frequency f and the cutoff C.
enum class MaskShape : std::uint8_t {
  butterworth,  ///< 1 / (1 + (f / C)^(2 order))
  gaussian,     ///< 2^-((f / C)^2)
  ideal,        ///< 1 where f < C
};

struct MaskOptions {
  MaskShape shape = MaskShape::butterworth;
  int order = 2;  ///< From 1 to 1000.
  /// A pixel's height over its width, to keep a band round in the scene. Its cutoffs then count pixel widths.
  double pixel_aspect = 1;
};

/// A gain for each spatial frequency, whatever the picture's size. Cutoffs are in cycles per pixel, so a
/// period of 8 pixels is 1.0 / 8. Masks are immutable, cheap to copy, and multiply.
class Mask {
 public:
  /// Passes everything.
  Mask();
  // Moving copies, so that no Mask is ever empty.
  Mask(const Mask&) = default;
  Mask& operator=(const Mask&) = default;
  ~Mask() = default;

  [[nodiscard]] static Mask lowpass(double cutoff, const MaskOptions& options = {});
  /// 1 - L
  [[nodiscard]] static Mask highpass(double cutoff, const MaskOptions& options = {});
  /// (1 - L(the lower cutoff)) L(the higher). They may come in either order.
  [[nodiscard]] static Mask bandpass(double first, double second, const MaskOptions& options = {});
  /// 1 minus that.
  [[nodiscard]] static Mask bandstop(double first, double second, const MaskOptions& options = {});
  /// The sampled, untruncated Gaussian of sum 1, with `sigma` in pixels.
  [[nodiscard]] static Mask blur(double sigma);
  /// Convolution with a copy of these taps, of shape (height, width) or (depth, height, width) in host
  /// memory. They are centred at index size / 2, rounded down, and not normalised.
  [[nodiscard]] static Mask kernel(const View<const double>& taps);

  // These two lie on the picture's own grid of frequencies, so they need `wrap` edges, which become the
  // default. They treat each plane of a volume alike.

  /// A smooth hole at (fx, fy) and its mirror image, with a gain of 0.5 at the radius. 0 stands for a few
  /// bins.
  [[nodiscard]] static Mask notch(double fx, double fy, double radius = 0);
  /// A copy of these gains, of the picture's shape and in host memory, with frequency 0 at index size / 2,
  /// rounded down. Where those at f and -f differ, the lesser holds.
  [[nodiscard]] static Mask gains(const View<const double>& gains);

  [[nodiscard]] Mask operator*(const Mask& other) const;

 private:
  friend class ImageFilter;

  explicit Mask(internal::Gains gains);

  std::shared_ptr<const internal::Gains> body_;
};

}  // namespace bandwright
