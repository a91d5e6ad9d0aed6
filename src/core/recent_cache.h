#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <utility>

namespace bandwright::internal {

/// The values used most recently, up to a count and a total size. Searches are linear, so keep the count
/// small. For one thread at a time.
template <class Key, class Value>
class RecentCache {
 public:
  RecentCache(std::size_t most_entries, std::size_t most_bytes)
      : most_entries_(most_entries), most_bytes_(most_bytes) {}

  /// Null if absent. The pointer lasts until the next `insert`.
  const Value* find(const Key& key) {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return &found->value;
  }

  /// A value that alone is over the size is not kept.
  void insert(Key key, Value value, std::size_t bytes) {
    if (bytes > most_bytes_ || find(key) != nullptr) return;
    entries_.push_front({std::move(key), std::move(value), bytes});
    for (bytes_ += bytes; entries_.size() > most_entries_ || bytes_ > most_bytes_; entries_.pop_back()) {
      bytes_ -= entries_.back().bytes;
    }
  }

  void clear() {
    entries_.clear();
    bytes_ = 0;
  }

 private:
  struct Entry {
    Key key;
    Value value;
    std::size_t bytes;
  };

  std::size_t most_entries_;
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::list<Entry> entries_;
};

}  // namespace bandwright::internal
