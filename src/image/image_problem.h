// A filter, and the layout of its arrays: all that a schedule depends on.
#pragma once

#include <variant>
#include <vector>

#include "bandwright/image_filter.h"
#include "core/pixel_type.h"
#include "image/deconvolution.h"
#include "image/edges.h"
#include "image/gains.h"

namespace bandwright::internal {

struct PixelLayout {
  PixelType type = PixelType::u8;
  std::vector<Index> strides;  ///< In pixels.

  bool operator==(const PixelLayout&) const = default;
};

using ImageOperation = std::variant<Gains, Sobel, Deblur>;

struct ImageProblem {
  ImageOperation operation;
  ImageOptions options;
  std::vector<Index> lengths;  ///< Any axes of planes, then height and width. All are above 0.
  PixelLayout input;
  PixelLayout output;
  bool in_place = false;
  bool metered = false;    ///< Whether to find each plane's peak, and how many of its pixels clip.
  bool is_volume = false;  ///< Whether the axis before those two is filtered along, too.

  [[nodiscard]] Index height() const { return lengths.at(lengths.size() - 2); }
  [[nodiscard]] Index width() const { return lengths.back(); }
  /// Of what is filtered as one.
  [[nodiscard]] Extent extent() const;
  [[nodiscard]] Index planes() const;
  [[nodiscard]] bool may_miss_pixels() const { return options.missing && is_float(input.type); }
  [[nodiscard]] bool keeps_missing() const { return may_miss_pixels() && options.missing == Missing::keep; }
  /// The options, with what they leave open decided.
  [[nodiscard]] Precision precision() const;
  [[nodiscard]] Edge edge() const;
  [[nodiscard]] Tone tone() const;
  [[nodiscard]] double maximum() const;
};

/// Throws on a size or an option that makes no sense.
void check_problem(const ImageProblem& problem);

}  // namespace bandwright::internal
