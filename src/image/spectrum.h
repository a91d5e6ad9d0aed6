// A picture of a picture's spectrum.
//
// Bin F is drawn at a level in proportion to ln(1 + 32 |F| / m), where m is the mean of |F| over all bins and
// colours, and the strongest bin is white. Dividing by m makes the drawing the same in any units, and puts
// the logarithm's knee 30 dB below the mean, so that the weak bins between the peaks still show.
// Frequency 0 lies at (height / 2, width / 2), rounded down, as after NumPy's fftshift.
#pragma once

#include <cstddef>
#include <span>

#include "core/pixel_type.h"
#include "fft/problem.h"

namespace bandwright::internal {

/// Of one plane in host memory, whose channels are interleaved.
struct SpectrumDrawing {
  Index colours = 1;
  Index height = 0;
  Index width = 0;
  Index input_channels = 1;  ///< The colours come first, and the rest are left out.
  PixelType input_type = PixelType::u8;
  PixelType output_type = PixelType::u8;
  double white = 1;
};

/// The transform that takes `load_signal`'s result to `draw_spectrum`'s argument.
FftProblem transform_for(const SpectrumDrawing& drawing, Precision precision);

/// The pixels must be finite. Returns what they were divided by, which is 0 if all are 0.
template <class Real>
double load_signal(const SpectrumDrawing& drawing, const std::byte* pixels, std::span<Real> signal);

/// In `half`, real and imaginary parts alternate.
template <class Real>
void draw_spectrum(const SpectrumDrawing& drawing, std::span<const Real> half, std::byte* pixels);

}  // namespace bandwright::internal
