// What a device can be asked to compute. A pass is plain data: it holds what a kernel is specialised
// for. Sizes and addresses that vary from call to call are in a Launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>

#include "bandwright/precision.h"
#include "core/integers.h"
#include "core/sample_format.h"
#include "plan/image_pass.h"
#include "plan/transform_pass.h"

namespace bandwright::internal {

/// load -> [forward FFT] -> [sum of spectrum x filter products] -> [inverse FFT] -> store
///
/// Block b of a line is the 2N real samples that end at frame (b + 1) hop, for N = `points`. They are
/// folded into N complex points, z[n] = (x[n] + i x[n + N]) exp(i pi n / 2N), which turns their
/// negacyclic convolution into a product of spectra. Only the last `hop` samples of a result are
/// stored, so the sign of those that wrapped around does not matter. Neither transform is scaled.
///
/// Spectra are in an order private to the device, so filters' spectra are made by the same pass.
///
/// With several `rows`, the samples on either side are a ring of blocks that a ColumnPass splits or joins,
/// and each row is convolved with the same row of the filter. A pass that loads rows may store them in their
/// place.
struct SpectralPass {
  enum class Load : std::uint8_t {
    samples,  ///< Fold and transform a block. With a product, that spectrum serves all the line's terms.
    spectra,  ///< Sum all the line's terms, each from its own place in a ring of spectra.
  };
  enum class Store : std::uint8_t {
    samples,  ///< Multiply by the filters, transform back and unfold.
    spectra,  ///< Keep the spectrum of route r, unmultiplied, in line r of a ring.
  };

  Precision precision = Precision::float32;
  int points = 0;  ///< A power of two within the device's limits.
  Load load = Load::samples;
  Store store = Store::samples;
  int rows = 1;

  bool operator==(const SpectralPass&) const = default;
};

/// Whether the pass goes from samples to samples, in one trip through memory.
constexpr bool is_fused(const SpectralPass& pass) {
  return pass.load == SpectralPass::Load::samples && pass.store == SpectralPass::Store::samples;
}

/// Turns a block too long for one SpectralPass into rows that fit, or those back into samples.
///
/// The block's N = R M folded points, for R = `points` and M = `columns`, are a polynomial modulo x^N - i.
/// Laid out as R rows, a folded transform down each column gives its remainders modulo x^M - c, for
/// c = exp(2 pi i (1/4 - p) / R). The twiddle exp(-2 pi i (4 p + R - 1) m / 4N), for column m of row p, makes
/// each of them a polynomial modulo x^M - i: a folded block of its own.
///
/// Route r is line r of the ring, in which the layout of a block is private to the device.
struct ColumnPass {
  enum class Action : std::uint8_t {
    split,  ///< From a block of samples, to the ring.
    join,   ///< From the ring, to the block's last `hop` samples. It is not scaled.
  };
  static constexpr int kFewestPoints = 4;

  Precision precision = Precision::float32;
  int points = 0;   ///< A power of two.
  int columns = 0;  ///< The points of the SpectralPass.
  Action action = Action::split;

  bool operator==(const ColumnPass&) const = default;
};

/// Each line is the sum of its terms: gain x delayed input. A line with no term is silent.
struct MixPass {
  Precision precision = Precision::float32;

  bool operator==(const MixPass&) const = default;
};

/// Sends each line through its Shapers, perhaps in place. Their kinds and noises, packed in 32-bit
/// integers, are the launch's `terms`, and their levels its `filters`.
struct ShapePass {
  Precision precision = Precision::float32;

  bool operator==(const ShapePass&) const = default;
};

/// Samples of any format and strides, to contiguous lines of reals.
struct DecodePass {
  Precision precision = Precision::float32;
  SampleFormat format = SampleFormat::f32;

  bool operator==(const DecodePass&) const = default;
};

enum class Clip : std::uint8_t {
  hard,  ///< Integers saturate; floats are untouched.
  soft,  ///< Beyond 0.95, sign(x) (0.95 + 0.05 tanh(10 (|x| - 0.95))).
};

enum class Dither : std::uint8_t {
  none,
  tpdf,  ///< Triangular noise of +-1 step, a function of frame and line alone. Floats get none.
};

/// Contiguous lines of reals, to samples of any format and strides: gain, meter, clip, dither, round.
struct EncodePass {
  Precision precision = Precision::float32;
  SampleFormat format = SampleFormat::f32;
  Clip clip = Clip::hard;
  Dither dither = Dither::none;
  bool metered = false;  ///< Whether to update one Meter per line.

  bool operator==(const EncodePass&) const = default;
};

using Pass = std::variant<SpectralPass, ColumnPass, TransformPass, TandemPass, MixPass, ShapePass, DecodePass,
                          EncodePass, PlanePass, StencilPass, GainPass, PointPass, SummaryPass>;

Precision precision_of(const Pass& pass);

/// One line of text, for people.
std::string describe(const Pass& pass);

}  // namespace bandwright::internal
