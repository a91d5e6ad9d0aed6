// The linear part of a filter, and Sobel's operator, in long double. It shares nothing with the engine.
#pragma once

#include "image/exact_gains.h"
#include "image/pictures.h"

namespace bandwright::internal::testing {

/// Of a side that is extended by `wrap`, `reflect` or `mirror`. The other edges never repeat, and give 0.
Index natural_period(Index length, Edge edge);

/// Extends each plane to those periods, transforms it, multiplies, transforms back and crops. With `nearest`,
/// the first half of the padding, rounded up, continues the far edge, and the rest leads to the near one.
Picture filter_spectrally(const Picture& input, const Gains& gains, Edge edge, Periods periods);

/// The same along three axes, with the deep period first.
Picture filter_volumes_spectrally(const Picture& input, const Gains& gains, Edge edge, Index deep_period,
                                  Periods periods, double spacing);

/// Taps of several planes are for volumes.
Picture convolve_directly(const Picture& input, const Taps& taps, Edge edge);

/// Along one axis and then the other, which is quick enough for large pictures.
Picture blur_directly(const Picture& input, double sigma, Edge edge);

Picture sobel_directly(const Picture& input, const Sobel& sobel, Edge edge);

}  // namespace bandwright::internal::testing
