// A quarter's placements as targets: the side of a join that is bit-sliced, many at a time.
#pragma once

#include <array>
#include <vector>

#include "engine/methods/split/quarter.hpp"
#include "engine/methods/split/tuning.hpp"

namespace nqueens::split {

/// A chunk of targets, and the ties of each slot.
struct Targets {
  kernels::Granules granules;
  std::span<const u8> ties;
};

/// For each prefix of a probe, the blocks of only those targets that fit it. Each queen of a prefix
/// leaves about a third. Blocks are made when first asked for, and kept within a budget.
class TargetIndex {
 public:
  TargetIndex(const kernels::Joins& joins, std::size_t planes, std::size_t budget_bytes);

  /// To be called when the targets change.
  void forget() { entries_.clear(); }

  /// Prefixes will be on these rows. Forgets the blocks if they were for others.
  void use_rows(std::span<const Quarter::Row> rows);

  /// The result is valid until the next call.
  kernels::Blocks fitting(const Targets& targets, u32 prefix) {
    const Entry entry = entries_[prefix].is_built ? entries_[prefix] : build(targets, prefix);
    return {words_.data() + entry.start, entry.blocks, planes_};
  }

 private:
  struct Entry {
    u32 start = 0;
    u32 blocks = 0;
    bool is_built = false;
  };

  struct List {
    Scratch<u64> masks;
    Scratch<u16> slots;
    kernels::Granules view;
  };

  Entry build(const Targets& targets, u32 prefix);
  kernels::Granules narrow(const kernels::Granules& granules, u32 prefix);
  std::size_t fill_block(const Targets& targets, std::size_t first, u64* block) const;

  const kernels::Joins& joins_;
  std::size_t planes_;
  std::size_t block_words_;
  std::size_t budget_words_;
  std::vector<Quarter::Row> rows_;
  std::vector<Entry> entries_;  ///< By prefix.
  Scratch<u64> words_;
  std::size_t used_words_ = 0;
  std::array<List, kMaxPrefixRows> narrowed_;  ///< By the first 1, 2, ... queens of `last_prefix_`.
  u32 last_prefix_ = 0;
  int narrowed_rows_ = 0;
};

}  // namespace nqueens::split
