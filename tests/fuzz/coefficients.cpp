// Coefficient text, in any encoding, or else bare samples.
#include <algorithm>
#include <array>
#include <cmath>

#include "files/coefficient_text.h"
#include "files/coefficients.h"
#include "files/text.h"
#include "fuzzing.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes) {
  constexpr std::array kFormats = {SampleFormat::s16, SampleFormat::s24, SampleFormat::s32, SampleFormat::f32,
                                   SampleFormat::f64};
  const std::optional<std::string> text = decode_text(std::string(bytes));
  const Coefficients read = text ? parse_coefficient_text("taps", *text)
                                 : parse_raw("taps", std::as_bytes(std::span(bytes)),
                                             kFormats.at(bytes.size() % kFormats.size()), "");
  expect(read.channels.size() == 1 && !read.channels[0].empty(), "there is one channel of taps");
  expect(std::ranges::all_of(read.channels[0], [](double tap) { return std::isfinite(tap); }),
         "taps are finite");
  expect(!read.rate || (*read.rate >= 1 && *read.rate < 0x1p31), "the rate is usable");
}

}  // namespace bandwright::internal
