#include "image/periodic/peaks.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "image/periodic/notch_fit.h"
#include "image/periodic/summits.h"
#include "image/periodic/surroundings.h"

namespace bandwright::internal {
namespace {

constexpr std::size_t kMostPeaks = 4096;

class Search {
 public:
  /// `screen` is the frequency of a halftone's dots, if the picture is one.
  explicit Search(const PowerSpectrum& spectrum, std::optional<double> screen = {})
      : spectrum_(spectrum),
        screen_(screen),
        floor_(spectrum.least_background()),
        is_taken_(spectrum.plain().half().size()) {}

  void find_clear_peaks() {
    // A noise's bin exceeds t times the median with probability 2^-t.
    const double beyond_chance = std::log2(static_cast<double>(is_taken_.size())) + 9;
    for (const Spot bin : summits(spectrum_, floor_)) {
      const Surroundings around(spectrum_, spectrum_.windowed(), bin, floor_);
      if (!is_open(bin) || around.cycles() < kFewestCycles) continue;
      const double strength = around.over_background();
      if (strength < beyond_chance) continue;
      // Near frequency 0 a ridge is judged from few bins, and a mistake costs the most.
      if (around.over_ridges() < beyond_chance * (0.5 + 5 / around.cycles())) continue;
      // Bricks and tiles repeat a few times too, but less steadily than interference does.
      if (around.cycles() < 32 && around.over_shoulders() < std::min(strength / 15, 300.0)) continue;
      // Under the cross of the picture's edges, a notch would do more harm than the wave.
      const Spot place = refined(spectrum_, bin);
      if (spectrum_.plain().nearest(place) < 8 * spectrum_.wave_power(place)) take(place, strength);
    }
  }

  void find_harmonics() {
    constexpr std::size_t kParents = 8;
    constexpr int kGenerations = 4;
    const std::size_t parents = std::min(kParents, places_.size());
    std::size_t next = 0;
    for (int generation = 0; generation < kGenerations; ++generation) {
      for (const std::size_t end = places_.size(); next < end; ++next) {
        for (std::size_t parent = 0; parent < parents; ++parent) {
          const Spot from = places_[next];
          const Spot step = places_[parent];
          for (const double sign : {1, -1})
            try_harmonic({from.x + sign * step.x, from.y + sign * step.y}, spectrum_.wave_power(step));
        }
      }
    }
  }

  /// A halftone, or a pattern so strong that it clips, has many peaks with skirts and much of the power.
  [[nodiscard]] std::optional<double> screen() const {
    const double bin = 1 / static_cast<double>(std::max(spectrum_.height(), spectrum_.width()));
    const auto skirts =
        std::ranges::count_if(peaks_, [&](const Peak& peak) { return peak.notch.radius > 4 * bin; });
    double power = 0;
    for (const Spot place : places_) power += spectrum_.wave_power(place);
    if (skirts < 4 || power < 0.05 * spectrum_.total_power()) return {};
    return std::hypot(peaks_[0].notch.fx, peaks_[0].notch.fy);
  }

  [[nodiscard]] const std::vector<Peak>& peaks() const { return peaks_; }

 private:
  [[nodiscard]] bool is_open(Spot place) const {
    return peaks_.size() < kMostPeaks &&
           !is_taken_[spectrum_.plain().index_of(std::lround(place.y), std::lround(place.x))];
  }

  void try_harmonic(Spot place, double parent_power) {
    if (!is_open(place) || spectrum_.plain().nearest(place) > parent_power / 4) return;
    // A lone wave seldom has harmonics, and a pattern that has shown several has more.
    const bool is_rich = peaks_.size() >= 8;
    const auto stands_out = [&](const PowerGrid& grid, double least) {
      const Surroundings around(spectrum_, grid, place, floor_);
      if (around.cycles() < kFewestCycles) return false;
      const double strength = around.over_background();
      if (strength < least || around.over_ridges() < 0.6 * least) return false;
      if (!is_rich && around.over_shoulders() < 1) return false;  // On the flank of a higher peak.
      take(place, strength);
      return true;
    };
    // The window hides those that show only near the picture's edges, as in a dark sky.
    if (!stands_out(spectrum_.windowed(), is_rich ? 5 : 13) && is_rich) stands_out(spectrum_.plain(), 5);
  }

  void take(Spot place, double strength) {
    const auto height = static_cast<double>(spectrum_.height());
    const auto width = static_cast<double>(spectrum_.width());
    place = {std::remainder(place.x, width), std::remainder(place.y, height)};
    if (const double x = std::round(place.x); x == 0 ? place.y < 0 : x < 0) place = {-place.x, -place.y};
    // Dots cannot show detail finer than themselves, so the scene fades out towards their frequency.
    const double frequency = std::hypot(place.x / width, place.y / height);
    const double crowding = screen_ ? std::min(0.6 + 0.4 * frequency / *screen_, 1.0) : 0;
    const Notch notch = fit_notch(spectrum_, place, floor_, crowding);
    const bool is_own_mirror =
        std::hypot(std::remainder(2 * place.x, width), std::remainder(2 * place.y, height)) < 0.5;
    const double amplitude = spectrum_.amplitude(spectrum_.wave_power(place));
    places_.push_back(place);
    peaks_.push_back({notch, 10 * std::log10(strength), is_own_mirror ? amplitude / 2 : amplitude});

    const double across = std::max(0.4 * notch.radius * width, 1.0);
    const double down = std::max(0.4 * notch.radius * height, 1.0);
    for (Index row = std::lround(place.y - down); row <= std::lround(place.y + down); ++row) {
      for (Index column = std::lround(place.x - across); column <= std::lround(place.x + across); ++column) {
        const double x = (static_cast<double>(column) - place.x) / across;
        const double y = (static_cast<double>(row) - place.y) / down;
        if (std::hypot(x, y) > 1) continue;
        // Columns 0 and width / 2 are stored whole, with both bins of a pair.
        for (const Index sign : {1, -1})
          is_taken_[spectrum_.plain().index_of(sign * row, sign * column)] = true;
      }
    }
  }

  const PowerSpectrum& spectrum_;
  std::optional<double> screen_;
  double floor_;
  std::vector<bool> is_taken_;  ///< Whether a notch already removes that bin.
  std::vector<Spot> places_;
  std::vector<Peak> peaks_;
};

}  // namespace

std::vector<Peak> find_peaks(const PowerSpectrum& spectrum) {
  std::optional<Search> search(std::in_place, spectrum);
  search->find_clear_peaks();
  if (const std::optional<double> screen = search->screen()) {
    search.emplace(spectrum, screen);
    search->find_clear_peaks();
  }
  search->find_harmonics();
  std::vector<Peak> peaks = search->peaks();
  std::ranges::stable_sort(peaks, std::greater{}, &Peak::amplitude);
  return peaks;
}

std::vector<Notch> fit_to_peak(const PowerSpectrum& spectrum, const Notch& notch) {
  const auto height = static_cast<double>(spectrum.height());
  const auto width = static_cast<double>(spectrum.width());
  const double floor = spectrum.least_background();
  const std::optional<Spot> summit = summit_near(spectrum, {notch.fx * width, notch.fy * height}, floor);
  if (!summit) return {notch};
  return {fit_notch(spectrum, refined(spectrum, *summit), floor),
          {notch.fx, notch.fy, 0.5 / std::max(height, width)}};
}

}  // namespace bandwright::internal
