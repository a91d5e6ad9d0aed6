#include "audio/design/long_dft.h"

#include <gtest/gtest.h>

#include "reference_response.h"

namespace bandwright::internal {
namespace {

double error_at(const Spectrum& spectrum, const std::vector<double>& line, Index bin, Index period) {
  return static_cast<double>(
      std::abs(LongComplex(spectrum.at(bin)) - response_at(line, 1.0L * bin / period)));
}

TEST(LongDft, MatchesTheDefinitionForLinesShorterAndLongerThanThePeriod) {
  const std::vector lines = {random_taps(1), random_taps(100), random_taps(700)};
  for (const Index period : {1, 2, 3, 149, 256, 1001}) {
    const std::vector<Spectrum> spectra = long_dft(lines, period);
    ASSERT_EQ(spectra.size(), lines.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      ASSERT_EQ(std::ssize(spectra[line]), period / 2 + 1);
      for (Index bin = 0; bin <= period / 2; ++bin) {
        ASSERT_LT(error_at(spectra[line], lines[line], bin, period), 1e-13) << period << ", bin " << bin;
      }
    }
  }
}

TEST(LongDft, KeepsItsAccuracyWhereTheSquareOfAnIndexPasses32Bits) {
  constexpr Index kPeriod = 200'003;
  const std::vector<double> line = random_taps(70'000);
  const Spectrum spectrum = long_dft({line}, kPeriod).front();
  for (const Index bin : {0, 1, 46'341, 65'536, 100'001})
    EXPECT_LT(error_at(spectrum, line, bin, kPeriod), 5e-12);
}

}  // namespace
}  // namespace bandwright::internal
