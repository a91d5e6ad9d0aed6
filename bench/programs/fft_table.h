// What the FFT benchmarks share, and how they report to bench/jobs/fft.py. nvcc reads this, so no fmt.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bandwright::bench {

/// The lengths of a row such as "G6", or one length, written as "4096" or "2^12".
std::vector<std::size_t> parse_lengths(const std::string& text);

/// At least four significant digits, with no exponent.
std::string figure(double value);

struct FftResult {
  double time = 0;
  double relative_error = 0;
};

struct FftLine {
  FftResult ours;
  std::vector<FftResult> peers;
  /// Of all our output from a peer's, where the errors come from only a few bins.
  std::optional<double> difference = std::nullopt;
};

/// A table on stdout, with tabs between the cells and a line for each length. Notes begin with "# ", and
/// the first names the hardware. The summary begins with "= ".
class FftTable {
 public:
  struct Options {
    std::string hardware;
    std::string unit;  ///< Of the times.
    std::vector<std::string> peers;
    bool has_difference = false;
    std::vector<std::string> notes;
  };

  /// Prints the notes and the headings.
  explicit FftTable(Options options);

  /// Prints what `measure` returns. A length that fails or is wrong does not keep the rest from running.
  void add(const std::string& length, const std::function<FftLine()>& measure);

  /// Sums the ratios up, or throws if any length failed or was wrong.
  void finish() const;

 private:
  void print_line(const std::string& length, const FftLine& line);
  void require_accuracy(const FftLine& line) const;

  Options options_;
  std::vector<double> ratios_;
  std::vector<std::string> failures_;
};

}  // namespace bandwright::bench
