#include "audio/design/response_store.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "audio/design/convolve_on_cpu.h"
#include "audio/design/delay.h"
#include "core/fail.h"

namespace bandwright::internal {
namespace {

constexpr auto kInvalid = ErrorCode::invalid_argument;

/// 160 dB down, which is also below single precision's 2^-24.
constexpr double kEndOfTail = 1e-8;
constexpr Index kMostTaps = Index{1} << 27;

Fir product_of(std::span<const double> first, std::span<const double> second) {
  const auto weight = [](std::span<const double> taps) {
    return std::ranges::count_if(taps, [](double tap) { return tap != 0; });
  };
  // The lighter one is the filter, so that a lone tap among zeros bypasses the FFT and stays exact.
  if (weight(first) > weight(second)) std::swap(first, second);
  return convolve_on_cpu(Fir(first.begin(), first.end()), second);
}

[[noreturn]] void refuse_ringing(std::string_view name) {
  fail(kInvalid, "{}: rings for more than {} frames; raise its frequency or lower its Q", name,
       kLongestRinging);
}

}  // namespace

ResponseStore::ResponseStore(Precision precision)
    : floor_(precision == Precision::float32 ? kEndOfTail : 0x1p-53) {}

Series ResponseStore::add(const NamedFilter& filter) {
  const auto& linear = std::get<LinearFilter>(filter.action);
  Part part{.name = filter.name,
            .taps = linear.taps,
            .lead = linear.lead,
            .finite_length = std::ssize(linear.taps) - linear.lead};
  for (const Recursion& section : linear.sections) {
    if (!has_poles_within(section, 1)) {
      fail(kInvalid,
           "{}: is unstable: a pole lies on or outside the unit circle, so its response never dies away; "
           "check its coefficients and their signs",
           filter.name);
    }
    // A tone control at 0 dB.
    if (section.a == section.b) continue;
    if (!has_poles_within(section, std::pow(floor_, 1.0 / kLongestRinging))) refuse_ringing(filter.name);
    part.sections.push_back(section);
    part.rings = true;
  }
  if (part.sections.empty() && linear.taps == Fir{1}) return {};
  const auto equal = std::ranges::find_if(parts_, [&](const Part& other) {
    return other.lead == part.lead && other.finite_length == part.finite_length &&
           other.rings == part.rings && other.sections == part.sections &&
           std::ranges::equal(other.taps, part.taps);
  });
  const auto index = static_cast<std::size_t>(equal - parts_.begin());
  if (equal == parts_.end()) parts_.push_back(std::move(part));
  return {index};
}

Branch ResponseStore::add_sum(std::span<const Branch> branches) {
  // What the branches have in common stays outside, so that other channels can share the sum.
  const double delay =
      static_cast<double>(split_delay(std::ranges::min(branches, {}, &Branch::delay).delay).whole);
  std::vector<Branch> key(branches.begin(), branches.end());
  for (Branch& branch : key) {
    branch.source = 0;
    branch.delay = std::max(0.0, branch.delay - delay);
  }
  auto found = sums_.find(key);
  if (found == sums_.end()) {
    const ImpulseResponse& sum = responses_[{parts_.size()}] = in_parallel(key);
    found = sums_.emplace(std::move(key), parts_.size()).first;
    const Series& named = std::ranges::max_element(branches, {}, &Branch::parts)->parts;
    parts_.push_back({.name = named.empty() ? "a mix of delays" : parts_[named.front()].name,
                      .taps = sum.taps,
                      .lead = sum.lead,
                      .finite_length = sum.finite_length,
                      .rings = sum.rings});
  }
  return {.source = branches.front().source, .delay = delay, .parts = {found->second}};
}

const ImpulseResponse& ResponseStore::response_of(const Series& series) {
  const auto found = responses_.find(series);
  return found != responses_.end() ? found->second
                                   : responses_.emplace(series, in_series(series)).first->second;
}

Index ResponseStore::length_of(const Series& series) {
  const ImpulseResponse& response = response_of(series);
  if (!response.rings) return response.finite_length;
  // Cutting twice at one level would drop twice as much.
  const Index taps = floor_ < kEndOfTail ? taps_above(response.taps, kEndOfTail) : std::ssize(response.taps);
  return std::max(response.finite_length, taps - response.lead);
}

// The recursions run last, over all the taps, so that only the end result is ever cut short.
ImpulseResponse ResponseStore::in_series(const Series& series) const {
  ImpulseResponse response;
  std::vector<Recursion> sections;
  std::string_view last_recursive;
  for (const std::size_t index : series) {
    const Part& part = parts_[index];
    if (std::ssize(response.taps) + std::ssize(part.taps) - 1 > kMostTaps) {
      fail(kInvalid, "{}: with the filters in series with it, it has more than {} taps; shorten them",
           part.name, kMostTaps);
    }
    if (response.taps == Fir{1}) {
      response.taps.assign(part.taps.begin(), part.taps.end());
    } else if (part.taps.size() > 1 || part.taps[0] != 1) {
      response.taps = product_of(response.taps, part.taps);
    }
    response.lead += part.lead;
    response.finite_length += part.finite_length - 1;
    response.rings = response.rings || part.rings;
    sections.insert(sections.end(), part.sections.begin(), part.sections.end());
    if (!part.sections.empty()) last_recursive = part.name;
  }
  if (sections.empty()) return response;
  std::optional<Fir> taps = ring_out(response.taps, sections, floor_);
  if (!taps) refuse_ringing(last_recursive);
  response.taps = std::move(*taps);
  return response;
}

ImpulseResponse ResponseStore::in_parallel(std::span<const Branch> branches) {
  ImpulseResponse sum{.taps = {}};
  for (const Branch& branch : branches) {
    sum.lead = std::max(sum.lead, response_of(branch.parts).lead - split_delay(branch.delay).start());
  }
  for (const Branch& branch : branches) {
    const ImpulseResponse& response = response_of(branch.parts);
    const SplitDelay delay = split_delay(branch.delay);
    const Fir taps = interpolated(response.taps, delay);
    const Index first = sum.lead + delay.start() - response.lead;
    sum.taps.resize(std::max(std::ssize(sum.taps), first + std::ssize(taps)));
    for (Index n = 0; n < std::ssize(taps); ++n) sum.taps[first + n] += branch.gain * taps[n];
    sum.finite_length = std::max(sum.finite_length, response.finite_length + delay.rounded_up());
    sum.rings = sum.rings || response.rings;
  }
  return sum;
}

}  // namespace bandwright::internal
