// Sections of first and second order. Frequencies are in cycles a sample, below 0.5; gains are in dB.
#pragma once

#include <cstdint>
#include <vector>

#include "audio/design/recursion.h"

namespace bandwright::internal::biquad {

enum class Side : std::uint8_t { low, high };

/// A low-pass or a high-pass.
Recursion pass(Side side, double frequency, double q);
Recursion first_order_pass(Side side, double frequency);

/// `gain` on that side, 0 dB on the other, and half of it at `frequency`.
Recursion shelf(Side side, double frequency, double gain, double q);
Recursion first_order_shelf(Side side, double frequency, double gain);

/// Both leave the polarity of the lowest frequencies as it is.
Recursion all_pass(double frequency, double q);
Recursion first_order_all_pass(double frequency);

Recursion peak(double frequency, double gain, double q);
Recursion band_pass(double frequency, double q);  ///< 0 dB at its centre.
Recursion notch(double frequency, double q);

/// A notch whose poles lie elsewhere than its zeros. It has 0 dB at the end of the spectrum on `unity`'s
/// side.
Recursion general_notch(double zero, double pole, double q, Side unity);

/// Turns a closed box of one resonance and Q into one of another.
Recursion linkwitz_transform(double actual, double actual_q, double target, double target_q);

std::vector<Recursion> butterworth(Side side, double frequency, int order);
/// `order` is even.
std::vector<Recursion> linkwitz_riley(Side side, double frequency, int order);

double q_of_bandwidth(double frequency, double octaves);
/// At 12 dB an octave a shelf is as steep as it can be without overshoot.
double q_of_slope(double gain, double decibels_an_octave);

}  // namespace bandwright::internal::biquad
