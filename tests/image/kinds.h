// Small filters that between them use every kind of kernel, and few kernels in all, since each takes a GPU's
// compiler seconds.
#pragma once

#include "image/pictures.h"

namespace bandwright::internal::testing::kinds {

inline DenseImage wrapped() { return {{36, 40}, lowpass(0.125), {.edge = Edge::wrap}, PixelType::u8}; }

inline DenseImage cosines() { return {{35, 42}, highpass(0.2), {.edge = Edge::reflect}, PixelType::u16}; }

inline DenseImage padded() {
  return {{19, 21}, uneven_kernel(5, 4) * blur_gains(0.7), {.edge = Edge::mirror}};
}

inline DenseImage chirped() {
  return {{17, 19}, lowpass(0.3, {.shape = MaskShape::ideal}), {.edge = Edge::reflect}, PixelType::f64};
}

inline DenseImage stencil() {
  return {{20, 37}, uneven_kernel(5, 4), {.edge = Edge::zero}, PixelType::s16, PixelType::f32};
}

inline DenseImage sobel() { return {{20, 48}, Sobel{.scale = 0.25}, {}, PixelType::u8}; }

inline DenseImage mean_and_range() {
  DenseImage dense = stencil();
  dense.options.tone = Tone::mean;
  dense.options.normalize = true;
  return dense;
}

inline DenseImage deep() { return volume({{4, 6, 10}, lowpass(0.2), {.edge = Edge::wrap, .z_spacing = 2}}); }

inline DenseImage richardson_lucy() { return {{21, 28}, uneven_deblur({4, 5}, {.iterations = 3})}; }

inline DenseImage missing() { return {{12, 16}, Gains{}, {.missing = Missing::fill}}; }

}  // namespace bandwright::internal::testing::kinds
