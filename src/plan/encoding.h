// The numbers that define an EncodePass, so that every device gives the same samples.
//
// Dither: with h = frame * kFrameFactor xor (line + 1) * kLineFactor in 32 bits, mixed as
//     h = (h xor h >> 16) * kFirstMixer;  h = (h xor h >> 13) * kSecondMixer;  h = h xor h >> 16,
// the noise is h's low half minus its high half, over 65536, in steps of the output.
//
// Clipping: a sample counts if it would round to beyond the integers' range, dither aside; with a soft
// clip, if it is beyond 1.
#pragma once

#include <cstdint>

namespace bandwright::internal {

constexpr std::uint32_t kFrameFactor = 0x9E3779B1;
constexpr std::uint32_t kLineFactor = 0x7FEB352D;
constexpr std::uint32_t kFirstMixer = 0x85EBCA6B;
constexpr std::uint32_t kSecondMixer = 0xC2B2AE35;

constexpr double kSoftKnee = 0.95;
constexpr double kSoftRange = 0.05;
constexpr double kSoftSlope = 10;

}  // namespace bandwright::internal
