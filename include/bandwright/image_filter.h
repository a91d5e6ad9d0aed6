#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "bandwright/deconvolution.h"
#include "bandwright/device.h"
#include "bandwright/mask.h"
#include "bandwright/pixels.h"
#include "bandwright/precision.h"

namespace bandwright {

namespace internal {
class ImageFilterer;
}

/// What lies beyond a row `a b c`, as in scipy.ndimage.
enum class Edge : std::uint8_t {
  reflect,  ///< c b a | a b c | c b a
  mirror,   ///<   c b | a b c | b a
  nearest,  ///< a a a | a b c | c c c
  wrap,     ///< a b c | a b c | a b c
  zero,     ///< 0 0 0 | a b c | 0 0 0
};

enum class Tone : std::uint8_t {
  automatic,  ///< `mean` for unsigned output, unless the mask is only kernels and given gains; otherwise
              ///< `as_is`.
  as_is,      ///< The result, with its sign: the command's `signed`.
  mean,       ///< That plus (1 - the gain at frequency 0) times the plane's mean.
  magnitude,  ///< The result's absolute value.
};

/// Pixels that are NaN or infinite are first filled in from their neighbours, so that they never spread.
enum class Missing : std::uint8_t {
  keep,  ///< Then they are put back, which needs float output.
  fill,
};

struct ImageSize {
  std::size_t height = 0;
  std::size_t width = 0;
  /// Other than 0, that many planes make a volume, which is filtered along all three axes.
  std::size_t depth = 0;
};

struct ImageOptions {
  /// Absent, it is `nearest` for Sobel's operator, `wrap` for notches and given gains, and otherwise
  /// `reflect`. But a deconvolution then assumes nothing, and estimates what lies beyond the edges.
  std::optional<Edge> edge = std::nullopt;
  Tone tone = Tone::automatic;
  /// Maps min(0, lowest) .. highest onto 0 .. the maximum, with one range for all the planes of a call.
  bool normalize = false;
  /// The value of white, as for a 10-bit camera, at which integers also saturate. Absent, it is an integer
  /// type's highest, or 1.
  std::optional<double> maximum = std::nullopt;
  /// Of the arithmetic. Absent, it is single, but double for input of 64-bit floats or 32-bit integers.
  std::optional<Precision> precision = std::nullopt;
  /// As in ConvolverOptions.
  std::optional<void*> cuda_stream = std::nullopt;
  /// Absent, the pixels must be finite. Present, a call with float input waits for the device, to learn
  /// whether any are missing.
  std::optional<Missing> missing = std::nullopt;
  double z_spacing = 1;  ///< In a volume, in pixel widths. Bands and blurs honour it.
};

/// The strength of edges, from the unnormalised 3 x 3 kernels Gx and Gy.
struct Sobel {
  enum class Norm : std::uint8_t {
    l1,  ///< |Gx| + |Gy|
    l2,  ///< hypot(Gx, Gy)
  };

  double scale = 1;
  Norm norm = Norm::l1;
};

/// Filters planes or volumes of one size. It is cheap to copy, and any number of threads may use one at once.
class ImageFilter {
 public:
  ImageFilter(const Device& device, ImageSize size, const Mask& mask, const ImageOptions& options = {});
  ImageFilter(const Device& device, ImageSize size, const Sobel& sobel, const ImageOptions& options = {});
  ImageFilter(const Device& device, ImageSize size, const Deconvolution& deconvolution,
              const ImageOptions& options = {});
  // Moving copies, so that no ImageFilter is ever empty.
  ImageFilter(const ImageFilter&) = default;
  ImageFilter& operator=(const ImageFilter&) = default;
  ~ImageFilter() = default;

  /// Both have the shape (..., height, width) or (..., depth, height, width), any strides and any types.
  /// Along the leading axes, they are filtered one by one. Values keep their units, and integers are rounded
  /// to nearest and saturate.
  ///
  /// The input is left intact unless it is the output too, with the same start, type and strides. Other
  /// overlaps are errors.
  void apply(const Pixels<const void>& input, const Pixels<void>& output) const;

 private:
  std::shared_ptr<internal::ImageFilterer> body_;
};

}  // namespace bandwright
