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

struct LowPass {
  MaskTerm term;
  double cutoff = 0;  ///< 0 for the blurs, which share one term.
  double pixel_aspect = 1;
};

/// One axis of a bin.
struct Frequency {
  const GridSide& side;
  Index k = 0;
  double spacing = 1;  ///< In pixel widths.

  [[nodiscard]] long double in_cycles_per_sample() const {
    return static_cast<long double>(k) / static_cast<long double>(side.period());
  }
};

/// How many of a row's frequencies, from 0, lie inside the circle. A cutoff such as 0.1 is rounded to a
/// double, so bins within that rounding of the circle count as on it.
double columns_inside(double cutoff, const Frequency& deep, const Frequency& down, const GridSide& across) {
  long double room = static_cast<long double>(cutoff) * cutoff * (1 - 0x1p-50L);
  for (const Frequency& each : {deep, down}) room -= std::pow(each.in_cycles_per_sample() / each.spacing, 2);
  return static_cast<double>(
      std::ceil(std::sqrt(std::clamp(room, 0.0L, 1.0L)) * static_cast<long double>(across.period())));
}

std::vector<LowPass> low_passes_of(const Gains& gains) {
  std::vector<LowPass> passes;
  if (!gains.blurs.empty()) passes.push_back({});
  for (const Band& band : gains.bands) {
    const auto add = [&](Use use, double cutoff) {
      const MaskShape shape = band.options.shape;
      const Form form = shape == MaskShape::ideal ? Form::step : Form::product;
      passes.push_back({shape == MaskShape::butterworth ? MaskTerm{Form::rational, use, band.options.order}
                                                        : MaskTerm{form, use},
                        cutoff, band.options.pixel_aspect});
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

/// A rational term's entries add up over the axes, and a product's multiply.
double entry_of(const LowPass& pass, const Gains& gains, const Frequency& at, double negligible) {
  const auto frequency = static_cast<double>(at.in_cycles_per_sample());
  double gain = 1;
  if (pass.cutoff == 0) {
    for (const double sigma : gains.blurs)
      gain *= sampled_gaussian(sigma / at.spacing, frequency) / sampled_gaussian(sigma / at.spacing, 0);
  } else {
    const double ratio = frequency / at.spacing / pass.cutoff;
    const double square = std::min(ratio * ratio, 1 / (negligible * negligible));
    if (pass.term.form == Form::rational) return square;
    gain = std::exp2(-square);
  }
  return gain < negligible ? 0 : gain;
}

/// A step's are minus the columns inside it, to be compared with minus the column.
void fill_rows(const LowPass& pass, const Gains& gains, const Sides& sides, double negligible,
               double* entries) {
  const Form form = pass.term.form;
  for (Index plane = 0; plane < sides.deep.length; ++plane) {
    const Frequency deep{sides.deep, sides.deep.frequency_of(plane), sides.deep.spacing};
    const double of_plane = entry_of(pass, gains, deep, negligible);
    for (Index row = 0; row < sides.down.length; ++row) {
      const Frequency down{sides.down, sides.down.frequency_of(row), pass.pixel_aspect};
      double& entry = entries[plane * sides.down.length + row];
      if (form == Form::step) {
        entry = -columns_inside(pass.cutoff, deep, down, sides.across);
        continue;
      }
      // The first plane's frequency is 0, so its entries are the rows' own.
      entry = plane == 0 ? entry_of(pass, gains, down, negligible) : entries[row];
      entry = form == Form::rational          ? entry + of_plane
              : entry * of_plane < negligible ? 0
                                              : entry * of_plane;
    }
  }
}

}  // namespace

std::vector<MaskTerm> add_mask_tables(const Gains& gains, const Sides& sides, Index columns,
                                      Precision precision, std::vector<double>& tables, TablePlaces& places) {
  const double negligible =
      precision == Precision::float32 ? kNegligibleGain<float> : kNegligibleGain<double>;
  const Index pitch = round_up(columns, kWidestRun);
  const bool is_cosine = sides.is_cosine();
  places.across = std::ssize(tables);
  places.mirrored = places.across + (is_cosine ? pitch : 0);
  places.down = places.mirrored + pitch;
  places.term_pitch = places.down - places.across + round_up(sides.rows(), kWidestRun);

  std::vector<MaskTerm> terms;
  for (const LowPass& pass : low_passes_of(gains)) {
    const Index first = std::ssize(terms) * places.term_pitch;
    terms.push_back(pass.term);
    tables.resize(tables.size() + places.term_pitch);
    const auto across = [&](Index k) {
      return pass.term.form == Form::step ? -static_cast<double>(k)
                                          : entry_of(pass, gains, {sides.across, k}, negligible);
    };
    for (Index column = 0; column < columns; ++column) {
      tables[first + places.across + column] = across(column);
      if (is_cosine)
        tables[first + places.mirrored + column] =
            across((sides.across.length - column) % sides.across.length);
    }
    fill_rows(pass, gains, sides, negligible, &tables[first + places.down]);
  }
  return terms;
}

}  // namespace bandwright::internal
