// The impulse responses of filters in series and in parallel, each computed once.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "audio/design/pipeline.h"
#include "bandwright/precision.h"
#include "core/integers.h"

namespace bandwright::internal {

/// Parts of a ResponseStore, one after another. Their order makes no difference, so they are sorted.
using Series = std::vector<std::size_t>;

/// One way by which a source reaches a channel.
struct Branch {
  std::size_t source = 0;
  double delay = 0;
  Series parts;
  double gain = 1;

  std::partial_ordering operator<=>(const Branch&) const = default;
};

struct ImpulseResponse {
  Fir taps = {1};
  Index lead = 0;           ///< How many of them lie before time 0.
  Index finite_length = 1;  ///< From time 0: what the finite filters and their delays add up to.
  bool rings = false;       ///< Whether a recursion goes on beyond that.
};

class ResponseStore {
 public:
  /// Recursions are followed until they are below `precision`.
  explicit ResponseStore(Precision precision);

  /// The part for the taps and sections of a linear `filter`, which must outlive the store. Equal filters
  /// give the same part, and one that changes nothing gives none. Throws if it would never die away.
  Series add(const NamedFilter& filter);

  /// One branch that does the work of several from one source.
  Branch add_sum(std::span<const Branch> branches);

  /// It lasts as long as the store.
  const ImpulseResponse& response_of(const Series& series);

  /// The frames from 0 that a full convolution keeps: a recursion's until it is 160 dB down.
  Index length_of(const Series& series);

 private:
  struct Part {
    std::string name;
    std::span<const double> taps;  ///< In a filter, or for a sum in `responses_`.
    Index lead = 0;
    Index finite_length = 1;
    bool rings = false;
    std::vector<Recursion> sections;
  };

  [[nodiscard]] ImpulseResponse in_series(const Series& series) const;
  ImpulseResponse in_parallel(std::span<const Branch> branches);

  double floor_;
  std::vector<Part> parts_;
  std::map<Series, ImpulseResponse> responses_;
  std::map<std::vector<Branch>, std::size_t> sums_;
};

}  // namespace bandwright::internal
