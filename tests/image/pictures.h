// Pictures to filter, and filters to try on them.
#pragma once

#include <ostream>
#include <string>
#include <variant>
#include <vector>

#include "fft/oracle.h"
#include "image/image_problem.h"

namespace bandwright::internal::testing {

inline constexpr Edge kEdges[] = {Edge::reflect, Edge::mirror, Edge::nearest, Edge::wrap, Edge::zero};
inline constexpr PixelType kPixelTypes[] = {PixelType::u8,  PixelType::s8,  PixelType::u16, PixelType::s16,
                                            PixelType::u32, PixelType::s32, PixelType::f32, PixelType::f64};

/// In C order: any axes of planes, then height and width. A double holds every type of pixel exactly.
struct Picture {
  std::vector<Index> lengths;
  std::vector<double> values = std::vector<double>(product_of(lengths));

  [[nodiscard]] Index height() const { return lengths.at(lengths.size() - 2); }
  [[nodiscard]] Index width() const { return lengths.back(); }
  [[nodiscard]] Index plane_pixels() const { return height() * width(); }
  bool operator==(const Picture&) const = default;
};

void PrintTo(const Picture& picture, std::ostream* stream);

using Operation = ImageOperation;

/// A filter of dense arrays.
struct DenseImage {
  std::vector<Index> lengths;
  Operation operation;
  ImageOptions options;
  PixelType input = PixelType::f32;
  PixelType output = input;
  bool in_place = false;
  bool is_volume = false;
};

ImageProblem problem_of(const DenseImage& dense);

/// Filters along the last three axes.
DenseImage volume(DenseImage dense);

/// A single plane becomes as many as make up the 4096 values over which errors are pooled.
DenseImage pooled(DenseImage dense);

Gains lowpass(double cutoff, const MaskOptions& options = {});
Gains highpass(double cutoff, const MaskOptions& options = {});
/// Noise of about unit energy, with no symmetry.
Gains uneven_kernel(Index height, Index width);
/// The same, but equal to its mirror image in each axis. With odd sides, its gains are even.
Gains symmetric_kernel(Index height, Index width);

/// Positive noise with no symmetry, on two axes or three.
Deblur uneven_deblur(const std::vector<Index>& psf_shape, const DeconvolutionOptions& options);

/// Uniform from `lowest` to `highest`, and exact in that type.
Picture noise_between(double lowest, double highest, const std::vector<Index>& lengths, PixelType type,
                      unsigned seed = 1);

/// Over all the values that both the input's and the output's type hold; from -100 to 100 if both are floats.
Picture random_picture(const ImageProblem& problem, unsigned seed = 1);

/// cos(2 pi (u x / width + v y / height) + 1)
Picture wave(Index height, Index width, Index u, Index v);

/// The L2 norm of the difference, over that of `expected`.
double relative_error(const Picture& actual, const Picture& expected);

/// One line, from which a failure can be reproduced.
std::string text_of(const ImageProblem& problem);

}  // namespace bandwright::internal::testing
