// What one thread remembers of a graph search. Forgetting costs time and changes no count, so the
// table works at any size.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "kernels/bits.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// It starts small, and doubles as the search goes on.
template <class Set>
class Memo {
 public:
  struct Entry {
    Count ways = 0;
    Set open;
    int needed = 0;
  };

  /// The size to stop at, for a search that remembers at most `states` and has `bytes` to spend.
  static std::size_t most_entries(double states, u64 bytes) {
    constexpr u64 kLargestUseful = u64{96} << 20;
    std::size_t entries = kFirstEntries;
    while (static_cast<double>(entries) < 2 * states && peak_bytes(2 * entries) <= bytes &&
           2 * entries * sizeof(Entry) <= kLargestUseful) {
      entries *= 2;
    }
    return entries;
  }

  /// The allocator may keep the smaller tables that came before, which add up to as much again.
  static u64 peak_bytes(std::size_t entries) { return 2 * entries * sizeof(Entry); }

  explicit Memo(std::size_t most_entries) : most_entries_(most_entries) {}

  [[nodiscard]] std::optional<Count> find(const Set& open, int needed) const {
    const std::size_t home = place(open, needed);
    for (const Entry* entry : {&entries_[home], &entries_[home ^ 1]}) {
      if (entry->needed == needed && entry->open == open) return entry->ways;
    }
    return std::nullopt;
  }

  void remember(const Entry& entry) {
    if (++stored_ > entries_.size() / 2 && entries_.size() < most_entries_) {
      for (const Entry& old : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
        if (old.needed != 0) store(old);
      }
    }
    store(entry);
  }

 private:
  static constexpr std::size_t kFirstEntries = 256;

  [[nodiscard]] std::size_t place(const Set& open, int needed) const {
    return open.hash(static_cast<u64>(needed) << 40) & (entries_.size() - 1);
  }

  /// Of two places, it takes the one whose entry needs fewer pieces, and so cost less to find.
  void store(const Entry& entry) {
    const std::size_t home = place(entry.open, entry.needed);
    entries_[entries_[home].needed <= entries_[home ^ 1].needed ? home : home ^ 1] = entry;
  }

  std::size_t most_entries_;
  std::vector<Entry> entries_ = std::vector<Entry>(kFirstEntries);
  std::size_t stored_ = 0;
};

}  // namespace nqueens
