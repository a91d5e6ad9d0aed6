#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bandwright/fir.h"

namespace bandwright::internal {

struct PlottedWay {
  std::string label;
  std::vector<Fir> channels;  ///< One response for all channels, or one each. An empty one is not drawn.
};

/// An SVG of each way's magnitude and that of their sum, in dB against log frequency.
/// The title and the labels are printable UTF-8, and may hold characters that are special in XML.
std::string plot_ways(std::string_view title, const std::vector<PlottedWay>& ways, double rate,
                      std::string_view channel_word = "channel");

}  // namespace bandwright::internal
