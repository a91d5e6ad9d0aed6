// Notches, drawn masks and the search for peaks, on the host. The command's tests filter whole pictures.
#include <gmock/gmock.h>

#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "fft/host_fft.h"
#include "image/periodic/gain_picture.h"
#include "image/periodic/peaks.h"
#include "support/failures.h"

namespace bandwright::internal {
namespace {

struct Wave {
  double fx = 0;
  double fy = 0;
  double amplitude = 0;
};

/// Of waves on white noise of deviation 1.
std::vector<double> half_spectrum_of(Index height, Index width, const std::vector<Wave>& waves) {
  std::mt19937 random(static_cast<unsigned>(height));
  std::normal_distribution<double> noise;
  std::vector rows(height, std::vector<std::complex<double>>(width));
  const HostFft across(width);
  for (Index y = 0; y < height; ++y) {
    for (Index x = 0; x < width; ++x) {
      rows[y][x] = 100 + noise(random);
      for (const Wave& wave : waves) {
        const double turns = wave.fx * static_cast<double>(x) + wave.fy * static_cast<double>(y);
        rows[y][x] += wave.amplitude * std::cos(2 * std::numbers::pi * turns);
      }
    }
    across.transform(rows[y]);
  }
  const Index columns = width / 2 + 1;
  std::vector<double> half(2 * height * columns);
  const HostFft down(height);
  std::vector<std::complex<double>> line(height);
  for (Index x = 0; x < columns; ++x) {
    for (Index y = 0; y < height; ++y) line[y] = rows[y][x];
    down.transform(line);
    for (Index y = 0; y < height; ++y) {
      half[2 * (y * columns + x)] = line[y].real();
      half[2 * (y * columns + x) + 1] = line[y].imag();
    }
  }
  return half;
}

std::vector<Peak> peaks_of(Index height, Index width, const std::vector<Wave>& waves) {
  PowerSpectrum spectrum(height, width);
  spectrum.add<double>(half_spectrum_of(height, width, waves), 1);
  return find_peaks(spectrum);
}

/// The gain at a bin of a 100 x 200 picture, for a column from 0 to 100.
double gain_at(const Notch& notch, Index row, Index column) {
  return grid_gains({&notch, 1}, {}, 100, 200)[wrap_around(row, 100) * 101 + column];
}

TEST(Notch, IsFlatThenHalfThenGone) {
  const Notch notch{-0.25, 0.2, 0.04};
  EXPECT_EQ(gain_at(notch, -20, 50), 0);
  EXPECT_NEAR(gain_at(notch, -20, 54), 0, 1e-12);
  EXPECT_NEAR(gain_at(notch, -20, 58), 0.5, 1e-12);
  EXPECT_NEAR(gain_at(notch, -24, 50), 0.5, 1e-12);
  EXPECT_EQ(gain_at(notch, -20, 63), 1);
  EXPECT_EQ(gain_at(notch, 20, 50), 1);
}

TEST(Notch, WrapsAroundTheHighestFrequency) {
  EXPECT_NEAR(gain_at({0.25, 0.49, 0.04}, -47, 50), 0.5, 1e-12);
  EXPECT_EQ(gain_at({0.49, 0.2, 0.04}, -20, 100), 0);
}

TEST(Notch, TakesTheNearestBinAndNeverTheMean) {
  EXPECT_EQ(gain_at({0.252, 0.204, 1e-6}, 20, 50), 0);
  EXPECT_EQ(gain_at({0.01, 0, 0.3}, 0, 0), 1);
}

TEST(Notch, HasArmsThatSpareTheScene) {
  const Notch notch{.fx = 0.3, .fy = 0.05, .radius = 0.01, .reach_x = 1};
  EXPECT_EQ(gain_at(notch, 5, 100), 0);
  EXPECT_EQ(gain_at(notch, 10, 90), 1);
  EXPECT_EQ(gain_at(notch, 5, 4), 1);
}

TEST(Notch, IsTheSameAtBothBinsOfAPair) {
  const Notch notch{0.487, 0.123, 0.03, 0.4, 0.2};
  for (Index row = 0; row < 50; ++row) {
    for (const Index column : {0, 100})
      EXPECT_NEAR(gain_at(notch, row, column), gain_at(notch, -row, column), 1e-12);
  }
}

TEST(Notch, MustMakeSense) {
  const auto refuses = [](const Notch& notch, const std::string& text) {
    EXPECT_THAT([&] { check_notch(notch); }, fails_with(ErrorCode::invalid_argument, text));
  };
  refuses({0.6, 0}, "-0.5 to 0.5");
  refuses({0.1, NAN}, "-0.5 to 0.5");
  refuses({0, 0}, "frequency 0");
  refuses({0.1, 0, -1}, "radius");
  refuses({0.1, 0, 0.1, INFINITY}, "reach");
}

TEST(DrawnMask, TakesTheLesserGainOfAPair) {
  const std::vector drawn{
      std::make_shared<const DrawnGains>(DrawnGains{3, 4, {9, 1, 8, 7, 6, 5, 4, 3, 2, 6, 0, 5}})};
  EXPECT_THAT(grid_gains({}, drawn, 3, 4), ::testing::ElementsAre(4, 3, 6, 0, 1, 2, 0, 6, 2));
  EXPECT_EQ(grid_gain_of_mean(drawn), 4);
}

TEST(GainPicture, HasTheGainOfABand) {
  const DrawnGains picture = gain_picture(band_gains({.cutoff = 0.25}), 15, 20, 1).value_or(DrawnGains{});
  ASSERT_EQ(picture.values.size(), 300);
  EXPECT_NEAR(picture.values[7 * 20 + 10], 1, 1e-14);
  EXPECT_NEAR(picture.values[4 * 20 + 13], 0.5, 1e-14);
  EXPECT_NEAR(picture.values[7 * 20], 1.0 / 17, 1e-14);
}

TEST(Peaks, AreFoundBetweenBins) {
  for (const Wave wave : {Wave{0.25, 0.125, 3},
                          {0.2539, -0.1302, 3},
                          {0, 0.3177, 3},
                          {0.3177, 0, 300},
                          {0.47, 0.47, 3},
                          {0.5, 0.5, 3}}) {
    const std::vector<Peak> peaks = peaks_of(96, 128, {wave});
    ASSERT_EQ(peaks.size(), 1) << wave.fx;
    EXPECT_NEAR(std::remainder(peaks[0].notch.fx - wave.fx, 1), 0, 0.03 / 128);
    EXPECT_NEAR(std::remainder(peaks[0].notch.fy - wave.fy, 1), 0, 0.03 / 96);
    EXPECT_NEAR(peaks[0].amplitude / wave.amplitude, 1, 0.03);
  }
}

TEST(Peaks, HaveArmsOnlyWhereTheyLeak) {
  const std::vector<Peak> peaks = peaks_of(128, 128, {{32.5 / 128, 0.25, 10}});
  ASSERT_EQ(peaks.size(), 1);
  EXPECT_GT(peaks[0].notch.reach_x, 0.4);
  EXPECT_EQ(peaks[0].notch.reach_y, 0);
  EXPECT_LT(peaks[0].notch.radius, 4.0 / 128);
}

TEST(Peaks, AreNotSeenInNoiseOrInTheScene) {
  for (const Index height : {1, 2, 5, 12, 33, 128, 500}) {
    EXPECT_THAT(peaks_of(height, 1, {}), ::testing::IsEmpty()) << height;
    EXPECT_THAT(peaks_of(height, 200, {{0.015, 0, 50}}), ::testing::IsEmpty()) << height;
  }
}

TEST(Peaks, AreInTheUnitsOfAllPlanes) {
  const std::vector<double> half = half_spectrum_of(64, 64, {{0.25, 0.25, 10}});
  PowerSpectrum spectrum(64, 64);
  for (const double unit : {0.0, 3e100, 4e100, 0.0}) spectrum.add<double>(half, unit);
  const std::vector<Peak> peaks = find_peaks(spectrum);
  ASSERT_EQ(peaks.size(), 1);
  EXPECT_NEAR(peaks[0].amplitude / 1e100, 25, 0.3);
}

}  // namespace
}  // namespace bandwright::internal
