#include "files/vorbis_order.h"

#include <algorithm>
#include <array>

namespace bandwright::internal {

void reorder_as_wav(std::span<float> samples, int channels) {
  // For 3 to 8 channels, where Vorbis has each of WAV's.
  constexpr std::array<std::array<int, 8>, 6> kPlaces = {{
      {0, 2, 1},
      {0, 1, 2, 3},
      {0, 2, 1, 3, 4},
      {0, 2, 1, 5, 3, 4},
      {0, 2, 1, 6, 5, 3, 4},
      {0, 2, 1, 7, 5, 6, 3, 4},
  }};
  const std::array<int, 8>& places = kPlaces.at(channels - 3);
  std::array<float, 8> frame{};
  for (; !samples.empty(); samples = samples.subspan(channels)) {
    for (int channel = 0; channel < channels; ++channel) frame[channel] = samples[places[channel]];
    std::copy_n(frame.begin(), channels, samples.begin());
  }
}

}  // namespace bandwright::internal
