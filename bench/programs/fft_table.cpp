#include "fft_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "core/fail.h"
#include "measurement.h"

namespace bandwright::bench {
namespace {

using internal::fail;

constexpr double kOurBound = 1e-6;
constexpr double kPeerBound = 1e-5;  // Enough to show that a peer did the same job.
constexpr int kLargestExponent = 30;

std::vector<std::size_t> powers_of_two(int first, int last) {
  std::vector<std::size_t> lengths;
  for (int exponent = first; exponent <= last; ++exponent) lengths.push_back(std::size_t{1} << exponent);
  return lengths;
}

// At once, so that a run which is cut short still shows what it has measured.
void print_now(const std::string& text) {
  fmt::print("{}\n", text);
  std::fflush(stdout);
}

// A time's cell is as wide as its heading.
std::string cells_of(const FftResult& result, const std::string& heading) {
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

std::vector<std::size_t> parse_lengths(const std::string& text) {
  if (text == "C5") return {256, 1024, 4096, 16384, 65536, 1 << 20, 1 << 24, 48000, 65537};
  if (text == "G6") return powers_of_two(6, 14);
  if (text == "G7") return powers_of_two(15, 26);
  if (text == "G9") return {4099, 44100, 48000, 65537, 1000000, 1000003};

  const bool is_power = text.starts_with("2^");
  const std::int64_t number = parse_count(is_power ? text.substr(2) : text);
  // The peers' plain interfaces take an int.
  if (number > (is_power ? kLargestExponent : 1 << kLargestExponent))
    fail(ErrorCode::invalid_argument, "the length {} is above 2^{}", text, kLargestExponent);
  return {is_power ? std::size_t{1} << number : static_cast<std::size_t>(number)};
}

std::string figure(double value) {
  return fmt::format("{:.{}f}", value,
                     static_cast<int>(std::clamp(3 - std::floor(std::log10(value)), 0., 9.)));
}

FftTable::FftTable(Options options) : options_(std::move(options)) {
  print_now("# " + options_.hardware);
  for (const std::string& note : options_.notes) print_now("# " + note);

  std::string headings =
      fmt::format("{:>14}\t{}\t  error", "length", heading_of("bandwright", options_.unit));
  for (const std::string& peer : options_.peers)
    headings += fmt::format("\t{}\t  error", heading_of(peer, options_.unit));
  if (!options_.peers.empty()) headings += "\tratio";
  if (options_.has_difference) headings += "\tdifference";
  print_now(headings);
}

void FftTable::add(const std::string& length, const std::function<FftLine()>& measure) {
  try {
    const FftLine line = measure();
    print_line(length, line);
    require_accuracy(line);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::device_unavailable) throw;
    failures_.push_back(fmt::format("length {}: {}", length, error.what()));
    print_now("# " + failures_.back());
  }
}

void FftTable::finish() const {
  if (!failures_.empty())
    fail(ErrorCode::invalid_data, "{} of the lengths failed, first {}", failures_.size(), failures_.front());
  if (ratios_.size() < 2) return;
  double logarithms = 0;
  for (const double ratio : ratios_) logarithms += std::log(ratio);
  print_now(fmt::format("= the ratios' geometric mean is {:.2f}, and the least is {:.2f}",
                        std::exp(logarithms / ratios_.size()), std::ranges::min(ratios_)));
}

void FftTable::print_line(const std::string& length, const FftLine& line) {
  std::string text =
      fmt::format("{:>14}", length) + cells_of(line.ours, heading_of("bandwright", options_.unit));
  for (std::size_t peer = 0; peer < line.peers.size(); ++peer)
    text += cells_of(line.peers[peer], heading_of(options_.peers[peer], options_.unit));
  if (!line.peers.empty()) {
    ratios_.push_back(std::ranges::min(line.peers, {}, &FftResult::time).time / line.ours.time);
    text += fmt::format("\t{:>5.2f}", ratios_.back());
  }
  if (line.difference) text += fmt::format("\t{:>10.1e}", *line.difference);
  print_now(text);
}

void FftTable::require_accuracy(const FftLine& line) const {
  require_within("our relative error", line.ours.relative_error, kOurBound);
  for (std::size_t peer = 0; peer < line.peers.size(); ++peer)
    require_within("the relative error of " + options_.peers[peer], line.peers[peer].relative_error,
                   kPeerBound);
  if (line.difference) require_within("our difference from the peer", *line.difference, kPeerBound);
}

}  // namespace bandwright::bench
