// Coefficient text, in any encoding.
#include <algorithm>
#include <cmath>

#include "files/coefficient_text.h"
#include "files/text.h"
#include "fuzzing.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes) {
  const std::optional<std::string> text = decode_text(std::string(bytes));
  if (!text) return;
  const Coefficients read = parse_coefficient_text("taps", *text);
  expect(read.channels.size() == 1 && !read.channels[0].empty(), "there is one channel of taps");
  expect(std::ranges::all_of(read.channels[0], [](double tap) { return std::isfinite(tap); }),
         "taps are finite");
  expect(!read.rate || (*read.rate >= 1 && *read.rate < 0x1p31), "the rate is usable");
}

}  // namespace bandwright::internal
