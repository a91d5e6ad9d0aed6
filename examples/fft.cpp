// Finds the frequency and the amplitude of a tone with a real FFT.
//
// Usage: example_fft [DEVICE]
#include <bandwright/bandwright.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <numbers>
#include <vector>

int main(int count, char** arguments) try {
  // One second, so that bin k is k Hz. Any length will do, primes too.
  constexpr std::size_t kLength = 44100;
  std::vector<float> signal(kLength);
  for (std::size_t n = 0; n < kLength; ++n) {
    signal[n] =
        static_cast<float>(0.5 * std::cos(2 * std::numbers::pi * 440 * static_cast<double>(n) / kLength));
  }

  const bandwright::Device device(count > 1 ? arguments[1] : "auto");
  const bandwright::Fft<float> fft(device, {.shape = {kLength}, .kind = bandwright::FftKind::real});
  std::vector<std::complex<float>> spectrum(kLength / 2 + 1);
  fft.forward(bandwright::dense(signal.data(), {signal.size()}),
              bandwright::dense(spectrum.data(), {spectrum.size()}));

  const auto peak = std::ranges::max_element(spectrum, {}, [](auto bin) { return std::abs(bin); });
  const std::ptrdiff_t frequency = peak - spectrum.begin();
  const double amplitude = 2.0 * std::abs(*peak) / kLength;
  std::printf("On %s, the tone is at %td Hz, with an amplitude of %.6f\n", device.id().c_str(), frequency,
              amplitude);
  return frequency == 440 && std::abs(amplitude - 0.5) < 1e-6 ? 0 : 1;
} catch (const bandwright::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
