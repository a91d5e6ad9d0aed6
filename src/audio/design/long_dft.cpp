#include "audio/design/long_dft.h"

#include "fft/host_fft.h"

namespace bandwright::internal {

std::vector<Spectrum> long_dft(const std::vector<std::vector<double>>& lines, Index period) {
  const HostFft fft(period);
  std::vector<Spectrum> spectra;
  for (const std::vector<double>& line : lines) {
    // Samples a period apart meet the same exponentials, so a longer line folds onto itself.
    Spectrum points(period);
    for (Index n = 0; n < std::ssize(line); ++n) points[n % period] += line[n];
    fft.transform(points);
    spectra.emplace_back(points.begin(), points.begin() + period / 2 + 1);
  }
  return spectra;
}

}  // namespace bandwright::internal
