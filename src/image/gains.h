// A mask as plain data: the factors of its gain, for a picture of any size.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "bandwright/mask.h"
#include "image/periodic/grid_gains.h"
#include "image/taps.h"

namespace bandwright::internal {

struct Band {
  enum class Kind : std::uint8_t { lowpass, highpass, bandpass, bandstop };

  Kind kind = Kind::lowpass;
  double cutoff = 0;        ///< In cycles per pixel.
  double other_cutoff = 0;  ///< For a band-pass or a band-stop; higher or lower.
  MaskOptions options;
};

/// Turns a kernel's gain H into Wiener's, conj(H) / (|H|^2 + balance |L|^2), where L is the Laplacian's.
struct Inversion {
  double balance = 0;
  bool blurs_again = false;  ///< Times H once more.
};

struct Gains {
  std::vector<Band> bands;
  std::vector<double> blurs;  ///< Their sigmas, all above 0.
  std::optional<Taps> kernel;
  std::vector<Notch> notches;
  std::vector<std::shared_ptr<const DrawnGains>> drawn;
  std::optional<Inversion> inversion;  ///< Only of a kernel alone, of sum 1.

  [[nodiscard]] bool is_analytic() const { return !bands.empty() || !blurs.empty() || !notches.empty(); }
  [[nodiscard]] bool needs_own_grid() const { return !notches.empty() || !drawn.empty(); }
  /// Whether a result depends only on the pixels under the kernel, if there is one.
  [[nodiscard]] bool is_local() const { return !is_analytic() && drawn.empty() && !inversion; }
};

/// Each throws on a value that makes no sense.
Gains band_gains(const Band& band);
Gains blur_gains(double sigma);
Gains kernel_gains(const std::vector<Index>& shape, std::vector<double> values);
Gains notch_gains(const Notch& notch);
Gains drawn_gains(DrawnGains drawn);
Gains operator*(Gains first, const Gains& second);

/// The gain at frequency 0.
double gain_of_mean(const Gains& gains);

}  // namespace bandwright::internal
