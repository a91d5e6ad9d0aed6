#include "peer_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "core/fail.h"

namespace bandwright::bench {
namespace {

using internal::fail;

constexpr double kOurBound = 1e-6;
constexpr double kPeerBound = 1e-5;  // Enough to show that a peer did the same job.
constexpr int kNameWidth = 22;

// At once, so that a run which is cut short still shows what it has measured.
void print_now(const std::string& text) {
  fmt::print("{}\n", text);
  std::fflush(stdout);
}

// A time's cell is as wide as its heading.
std::string cells_of(const Timing& result, const std::string& heading) {
  return fmt::format("\t{:>{}}\t{:>7.1e}", figure(result.time), heading.size(), result.relative_error);
}

std::string heading_of(const std::string& name, const std::string& unit) {
  return fmt::format("{:>10}", name + " " + unit);
}

void require_within(const std::string& what, double value, double bound) {
  if (std::isnan(value) || value > bound)
    fail(ErrorCode::invalid_data, "WRONG: {} is {:.1e}, above {:.0e}", what, value, bound);
}

}  // namespace

std::string figure(double value) {
  return fmt::format("{:.{}f}", value,
                     static_cast<int>(std::clamp(3 - std::floor(std::log10(value)), 0., 9.)));
}

PeerTable::PeerTable(Options options) : options_(std::move(options)) {
  print_now("# " + options_.hardware);
  for (const std::string& note : options_.notes) print_now("# " + note);

  std::string headings = fmt::format("{:>{}}\t{}\t  error", options_.subject, kNameWidth,
                                     heading_of("bandwright", options_.unit));
  for (const std::string& peer : options_.peers)
    headings += fmt::format("\t{}\t  error", heading_of(peer, options_.unit));
  if (!options_.peers.empty()) headings += "\tratio";
  if (options_.has_difference) headings += "\tdifference";
  print_now(headings);
}

void PeerTable::add(const std::string& name, const std::function<PeerLine()>& measure) {
  try {
    const PeerLine line = measure();
    print_line(name, line);
    require_accuracy(line);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::device_unavailable) throw;
    failures_.push_back(fmt::format("{} {}: {}", options_.subject, name, error.what()));
    print_now("# " + failures_.back());
  }
}

void PeerTable::finish() const {
  if (!failures_.empty())
    fail(ErrorCode::invalid_data, "{} of the {}s failed, first {}", failures_.size(), options_.subject,
         failures_.front());
  if (ratios_.size() < 2) return;
  double logarithms = 0;
  for (const double ratio : ratios_) logarithms += std::log(ratio);
  print_now(fmt::format("= the ratios' geometric mean is {:.2f}, and the least is {:.2f}",
                        std::exp(logarithms / ratios_.size()), std::ranges::min(ratios_)));
}

void PeerTable::print_line(const std::string& name, const PeerLine& line) {
  std::string text =
      fmt::format("{:>{}}", name, kNameWidth) + cells_of(line.ours, heading_of("bandwright", options_.unit));
  for (std::size_t peer = 0; peer < line.peers.size(); ++peer)
    text += cells_of(line.peers[peer], heading_of(options_.peers[peer], options_.unit));
  if (!line.peers.empty()) {
    ratios_.push_back(std::ranges::min(line.peers, {}, &Timing::time).time / line.ours.time);
    text += fmt::format("\t{:>5.2f}", ratios_.back());
  }
  if (line.difference) text += fmt::format("\t{:>10.1e}", *line.difference);
  print_now(text);
}

void PeerTable::require_accuracy(const PeerLine& line) const {
  require_within("our relative error", line.ours.relative_error, kOurBound);
  for (std::size_t peer = 0; peer < line.peers.size(); ++peer)
    require_within("the relative error of " + options_.peers[peer], line.peers[peer].relative_error,
                   kPeerBound);
  if (line.difference) require_within("our difference from the peer", *line.difference, kPeerBound);
}

}  // namespace bandwright::bench
