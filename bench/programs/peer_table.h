// How programs that time us beside peers report to bench/peer_table.py. nvcc reads this, so no fmt.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bandwright::bench {

/// At least four significant digits, with no exponent.
std::string figure(double value);

struct Timing {
  double time = 0;
  double relative_error = 0;
};

struct PeerLine {
  Timing ours;
  std::vector<Timing> peers;
  /// Of all our output from a peer's, where the errors come from only a few bins.
  std::optional<double> difference = std::nullopt;
};

/// A table on stdout, with tabs between the cells and a line for each case. Notes begin with "# ", and
/// the first names the hardware. The summary begins with "= ".
class PeerTable {
 public:
  struct Options {
    std::string hardware;
    std::string subject = "length";  ///< What tells the cases apart.
    std::string unit;                ///< Of the times.
    std::vector<std::string> peers;
    bool has_difference = false;
    std::vector<std::string> notes;
  };

  /// Prints the notes and the headings.
  explicit PeerTable(Options options);

  /// Prints what `measure` returns. A case that fails or is wrong does not keep the rest from running.
  void add(const std::string& name, const std::function<PeerLine()>& measure);

  /// Sums the ratios up, or throws if any case failed or was wrong.
  void finish() const;

 private:
  void print_line(const std::string& name, const PeerLine& line);
  void require_accuracy(const PeerLine& line) const;

  Options options_;
  std::vector<double> ratios_;
  std::vector<std::string> failures_;
};

}  // namespace bandwright::bench
