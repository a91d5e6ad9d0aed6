// A mask as plain data: the factors of its gain, for a picture of any size.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bandwright/mask.h"
#include "core/integers.h"

namespace bandwright::internal {

struct Band {
  enum class Kind : std::uint8_t { lowpass, highpass, bandpass, bandstop };

  Kind kind = Kind::lowpass;
  double cutoff = 0;        ///< In cycles per pixel.
  double other_cutoff = 0;  ///< For a band-pass or a band-stop; higher or lower.
  MaskOptions options;
};

/// out[y][x] is the sum of values[j width + i] in[y + centre_row - j][x + centre_column - i].
struct Taps {
  Index height = 0;
  Index width = 0;
  Index centre_row = 0;
  Index centre_column = 0;
  std::vector<double> values;
};

struct Gains {
  std::vector<Band> bands;
  std::vector<double> blurs;  ///< Their sigmas, all above 0.
  std::optional<Taps> kernel;

  [[nodiscard]] bool is_analytic() const { return !bands.empty() || !blurs.empty(); }
};

/// Each throws on a value that makes no sense.
Gains band_gains(const Band& band);
Gains blur_gains(double sigma);
Gains kernel_gains(Index height, Index width, std::vector<double> values);
Gains operator*(Gains first, const Gains& second);

/// The gain at frequency 0.
double gain_of_mean(const Gains& gains);

}  // namespace bandwright::internal
