// The passes that work on planes of pixels. plan/image_launch.h has their arguments.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bandwright/precision.h"
#include "core/pixel_type.h"

namespace bandwright::internal {

/// One low-pass L within a mask, from a table's entry a for the bin's column and another's b for its row.
struct MaskTerm {
  enum class Form : std::uint8_t {
    rational,  ///< 1 / (1 + (a + b)^order)
    product,   ///< a b
    step,      ///< 1 where b < a, else 0
  };
  enum class Use : std::uint8_t {
    low,        ///< The gain is multiplied by L,
    high,       ///< by 1 - L,
    stop_from,  ///< or, with the next term's L', by 1 - (1 - L) L'.
    stop_to,
  };

  Form form = Form::product;
  Use use = Use::low;
  int order = 0;

  bool operator==(const MaskTerm&) const = default;
};

struct MaskKind {
  std::vector<MaskTerm> terms;
  bool stored = false;      ///< Whether a table has one more factor for every bin.
  bool keeps_mean = false;  ///< Whether the terms give way to 1 at frequency 0.

  bool operator==(const MaskKind&) const = default;
};

/// What happens to a result, in this order, before integers are rounded to nearest and saturate.
struct Finish {
  bool adds_mean = false;  ///< The launch's `mean_factor` times the sum in its plane's summary.
  bool magnitude = false;
  /// From min(0, lowest) .. highest in the first summary, to 0 .. `maximum`. But all is 0 if that range is
  /// only noise: no more than `mean_factor` times the sum in the second summary.
  bool stretched = false;
  /// Whether to update the plane's Meter. Its peak is in the pixels' own units, and infinite only on
  /// overflow.
  bool metered = false;

  bool operator==(const Finish&) const = default;
};

/// What becomes of a value v, given the pixel h of the launch's `held` planes and w of its `weights`. The
/// summary is that of v's plane, and the limits are those of PointLimits.
enum class PointRule : std::uint8_t {
  // Richardson and Lucy's iteration. The floor is the resolution times the summary's highest, or less where h
  // is faint.
  ratio,   ///< max(h, 0) / max(v, floor)
  update,  ///< h max(v, 0) / w, which also replaces h. It is 0 where it or w is negligible.
  /// Nesterov's step, for pixels that were never seen. Where w is 1 it gives h. Elsewhere it gives
  /// v + (v - h) i / (i + 3) in the launch's i-th repeat, and v replaces h.
  extend,

  // For pixels that are missing, which is to say not finite.
  known,     ///< v, or 0 if that is missing.
  presence,  ///< 1, or 0 if v is missing.
  fill,      ///< v / w if h is missing and w is enough to cover it; otherwise h.
  restore,   ///< v if that is missing; otherwise what the output holds.

  // These do not read v.
  constant,   ///< The launch's scale.
  brightest,  ///< The summary's highest, or 0 if that is negative.
};

/// How a side of n pixels fills a transform of `length` points.
enum class Extension : std::uint8_t {
  periodic,  ///< Exactly.
  cosine,    ///< Exactly, as pixels 0, 2, 4, ... and then ... 5, 3, 1, which makes a DCT of the FFT.
  padded,    ///< Points from n on are the pixels that a table of indices names. They are not stored.
};

/// One of the three passes of a filter. Between them lies the spectrum of each row, up to frequency
/// length / 2, in an order private to the device. No transform is scaled, and the first doubles its result.
///
/// Two rows go through one transform, as its real and imaginary parts z = t + i b. Their spectra are then
/// 2 T[k] = Z[k] + conj Z[-k] and 2 B[k] = (Z[k] - conj Z[-k]) / i.
///
/// With the cosine extension, and the turn w(k) = exp(-i pi k / 2 length), w(k) T[k] is
/// X[k] - i X[length - k] for the row's DCT X. So column k holds two real columns of the DCT, and its own
/// spectrum U holds theirs: with P = w(k) w(m) U[m] and Q = w(k) conj w(m) U[-m], each part of P + Q and
/// P - Q is twice one bin:
///
///     (P + Q).re  column k,          row m            (P - Q).re  column length - k, row length - m
///     (P + Q).im  column length - k, row m            (P - Q).im  column k,          row length - m
///
/// Each gets its gain, and the steps are undone, which doubles the result once more.
struct PlanePass {
  enum class Step : std::uint8_t {
    rows_forward,  ///< decode -> FFT
    columns,       ///< FFT -> mask -> inverse FFT, in place
    rows_inverse,  ///< inverse FFT -> finish -> encode
    /// inverse FFT -> rule -> FFT, in place: from one filter of an iteration straight to the next. Only for
    /// the periodic extension, with no chirp.
    rows_turn,
  };

  Precision precision = Precision::float32;
  Step step = Step::rows_forward;
  Extension extension = Extension::periodic;
  int length = 0;
  /// `length`, or if that has a prime factor above 13, the points of the convolution with a chirp that stands
  /// in for its transform.
  int points = 0;
  PixelType type = PixelType::f32;    ///< For rows.
  bool contiguous = true;             ///< For rows: whether the pixels' column stride is 1.
  MaskKind mask;                      ///< For columns.
  Finish finish;                      ///< For the inverse of rows.
  PointRule rule = PointRule::ratio;  ///< For a turn.

  bool operator==(const PlanePass&) const = default;
};

/// Each output pixel from a window of the input that begins `up` rows above it and `left` columns before it.
/// With one tap this converts, crops or pads. It may work in place only then.
struct StencilPass {
  static constexpr int kLongestSide = 15;

  enum class Kind : std::uint8_t {
    taps,      ///< The sum of the window times the taps.
    sobel_l1,  ///< scale (|Gx| + |Gy|)
    sobel_l2,  ///< scale hypot(Gx, Gy)
  };

  Precision precision = Precision::float32;
  Kind kind = Kind::taps;
  int height = 1;
  int width = 1;
  int up = 0;
  int left = 0;
  PixelType input = PixelType::f32;
  PixelType output = PixelType::f32;
  Finish finish;

  bool operator==(const StencilPass&) const = default;
};

/// Multiplies one plane of bins by a mask, in place. Its rows have room for a whole number of kWidestRun
/// bins.
struct GainPass {
  Precision precision = Precision::float32;
  MaskKind mask;
  bool is_complex = true;  ///< Both the bins and a stored mask, which is laid out as they are.

  bool operator==(const GainPass&) const = default;
};

/// Applies a rule to each pixel. The output may be the input, or the held planes.
struct PointPass {
  Precision precision = Precision::float32;
  PointRule rule = PointRule::constant;
  PixelType input = PixelType::f32;
  PixelType output = PixelType::f32;

  bool operator==(const PointPass&) const = default;
};

/// Reduces each row to a summary: three reals, its sum, its lowest and its highest value.
struct SummaryPass {
  static constexpr int kReals = 3;

  Precision precision = Precision::float32;
  PixelType type = PixelType::f32;
  bool merges = false;  ///< Whether the row is of summaries.

  bool operator==(const SummaryPass&) const = default;
};

/// For `describe`.
std::string action_of(const PlanePass& pass);
std::string action_of(const StencilPass& pass);
std::string action_of(const GainPass& pass);
std::string action_of(const PointPass& pass);
std::string action_of(const SummaryPass& pass);

}  // namespace bandwright::internal
