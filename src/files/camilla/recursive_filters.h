// From the `parameters` of each kind of recursive filter to its sections at a sample rate.
#pragma once

#include "audio/design/pipeline.h"
#include "files/camilla/setting.h"

namespace bandwright::internal::camilla {

LinearFilter read_biquad(const Setting& parameters, int rate);
LinearFilter read_biquad_combo(const Setting& parameters, int rate);

/// With the volume at 0 dB.
LinearFilter read_loudness(const Setting& parameters, int rate);

LinearFilter read_difference_equation(const Setting& parameters, std::vector<std::string>& warnings);

}  // namespace bandwright::internal::camilla
