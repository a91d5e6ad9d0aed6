#include "image/mask_tables.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bandwright::internal {
namespace {

using Form = MaskTerm::Form;
using Use = MaskTerm::Use;

/// The spectrum of exp(-n^2 / 2 sigma^2) at all whole n: its own series, or Poisson's where that is shorter.
double sampled_gaussian(double sigma, double frequency) {
  constexpr int kTerms = 5;
  double sum = 0;
  for (int n = -kTerms; n <= kTerms; ++n) {
    const double spread = sigma < 0.5 ? n / sigma : 2 * std::numbers::pi * (sigma * (frequency + n));
    sum +=
        std::exp(-spread * spread / 2) * (sigma < 0.5 ? std::cos(2 * std::numbers::pi * frequency * n) : 1);
  }
  return sum;
}

/// How many of a column's frequencies, from 0, lie inside the circle. A cutoff such as 0.1 is rounded to a
/// double, so bins within that rounding of the circle count as on it.
double rows_inside(double cutoff, Index column, const Sides& sides) {
  const long double across =
      static_cast<long double>(column) / static_cast<long double>(sides.across.period());
  const long double radius = std::min(cutoff, 1.0);
  const long double room = radius * radius * (1 - 0x1p-50L) - across * across;
  return room <= 0 ? 0
                   : static_cast<double>(
                         std::ceil(std::sqrt(room) * static_cast<long double>(sides.down.period())));
}

struct LowPass {
  MaskTerm term;
  double cutoff = 0;  ///< 0 for the blurs, which share one term.
};

std::vector<LowPass> low_passes_of(const Gains& gains) {
  std::vector<LowPass> passes;
  if (!gains.blurs.empty()) passes.push_back({});
  for (const Band& band : gains.bands) {
    const auto add = [&](Use use, double cutoff) {
      const MaskShape shape = band.options.shape;
      const Form form = shape == MaskShape::ideal ? Form::step : Form::product;
      passes.push_back({shape == MaskShape::butterworth ? MaskTerm{Form::rational, use, band.options.order}
                                                        : MaskTerm{form, use},
                        cutoff});
    };
    if (band.kind == Band::Kind::lowpass || band.kind == Band::Kind::highpass) {
      add(band.kind == Band::Kind::lowpass ? Use::low : Use::high, band.cutoff);
    } else {
      const bool stops = band.kind == Band::Kind::bandstop;
      add(stops ? Use::stop_from : Use::high, std::min(band.cutoff, band.other_cutoff));
      add(stops ? Use::stop_to : Use::low, std::max(band.cutoff, band.other_cutoff));
    }
  }
  return passes;
}

/// The entry of a term that treats both axes alike.
double entry_of(const LowPass& pass, const Gains& gains, double frequency, double negligible) {
  double gain = 1;
  if (pass.cutoff == 0) {
    for (const double sigma : gains.blurs)
      gain *= sampled_gaussian(sigma, frequency) / sampled_gaussian(sigma, 0);
  } else {
    const double ratio = frequency / pass.cutoff;
    const double square = std::min(ratio * ratio, 1 / (negligible * negligible));
    if (pass.term.form == Form::rational) return square;
    gain = std::exp2(-square);
  }
  return gain < negligible ? 0 : gain;
}

}  // namespace

std::vector<MaskTerm> add_mask_tables(const Gains& gains, const Sides& sides, Index columns,
                                      Precision precision, std::vector<double>& tables, TablePlaces& places) {
  const double negligible =
      precision == Precision::float32 ? kNegligibleGain<float> : kNegligibleGain<double>;
  const Index pitch = round_up(columns, kWidestRun);
  const bool is_cosine = sides.across.extension == Extension::cosine;
  places.across = std::ssize(tables);
  places.mirrored = places.across + (is_cosine ? pitch : 0);
  places.down = places.mirrored + pitch;
  places.term_pitch = places.down - places.across + round_up(sides.down.length, kWidestRun);

  std::vector<MaskTerm> terms;
  for (const LowPass& pass : low_passes_of(gains)) {
    const Index first = std::ssize(terms) * places.term_pitch;
    terms.push_back(pass.term);
    tables.resize(tables.size() + places.term_pitch);
    const bool is_step = pass.term.form == Form::step;
    const auto entry = [&](const Side& side, Index k) {
      return entry_of(pass, gains, static_cast<double>(k) / static_cast<double>(side.period()), negligible);
    };
    const auto across = [&](Index k) {
      return is_step ? rows_inside(pass.cutoff, k, sides) : entry(sides.across, k);
    };
    for (Index column = 0; column < columns; ++column) {
      tables[first + places.across + column] = across(column);
      if (is_cosine)
        tables[first + places.mirrored + column] =
            across((sides.across.length - column) % sides.across.length);
    }
    for (Index row = 0; row < sides.down.length; ++row) {
      const Index k = sides.down.frequency_of(row);
      tables[first + places.down + row] = is_step ? static_cast<double>(k) : entry(sides.down, k);
    }
  }
  return terms;
}

}  // namespace bandwright::internal
