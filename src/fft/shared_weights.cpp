#include "fft/shared_weights.h"

#include "core/reals.h"

namespace bandwright::internal {
namespace {

std::vector<std::byte> compute_tables(const std::vector<Weights>& weights, Precision precision) {
  std::vector<std::complex<double>> tables(points_of(weights));
  for (const Weights& each : weights)
    compute_weights(each, std::span(tables).subspan(each.offset, each.size()));
  return to_bytes(tables, precision);
}

}  // namespace

Allocation SharedWeights::tables_of(const std::vector<Weights>& weights, Precision precision,
                                    Device& device) {
  if (weights.empty()) return nullptr;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [](const Entry& entry) { return entry.tables.expired(); });
    for (const Entry& entry : entries_) {
      if (entry.weights != weights || entry.precision != precision) continue;
      if (Allocation tables = entry.tables.lock()) return tables;
    }
  }
  const std::vector<std::byte> bytes = compute_tables(weights, precision);
  Allocation tables = device.allocate(bytes.size());
  const std::unique_ptr<Queue> queue = device.make_queue({.single_threaded = true});
  queue->upload(bytes, {tables.get()});
  queue->wait();
  const std::scoped_lock lock(mutex_);
  entries_.push_back({weights, precision, tables});
  return tables;
}

}  // namespace bandwright::internal
