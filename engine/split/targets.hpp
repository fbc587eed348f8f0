// A quarter's placements as targets: the side of a join that is bit-sliced, many at a time.
#pragma once

#include <array>
#include <vector>

#include "engine/split/quarter.hpp"
#include "engine/split/tuning.hpp"
#include "kernels/kernels.hpp"

namespace nqueens::split {

/// Placements as parallel arrays, with the room past the end that the kernels need.
class TargetList {
 public:
  [[nodiscard]] std::size_t size() const { return view_.size; }
  [[nodiscard]] kernels::Targets& view() { return view_; }
  [[nodiscard]] std::span<u32> tags() const { return {view_.tags, view_.size}; }

  void clear() { view_.size = 0; }
  void make_room(std::size_t size);

  void push(const Queens& queens, u32 tag) {
    if (view_.size == room_) make_room(room_ + room_ / 2 + 1024);
    view_.diagonals[view_.size] = queens.diagonals;
    view_.antidiagonals[view_.size] = queens.antidiagonals;
    view_.tags[view_.size++] = tag;
  }

 private:
  std::array<Scratch<u32>, 3> arrays_;
  std::size_t room_ = 0;
  kernels::Targets view_;
};

/// Targets for the tally, in as many strips as each range of table columns needs. Tags are columns.
class Strips {
 public:
  void build(TargetList& targets, std::size_t columns, const kernels::Kernels& kernels);

  [[nodiscard]] std::size_t blocks() const { return first_columns_.size() / 2; }
  [[nodiscard]] const u32* block(std::size_t index) const { return &blocks_[index * block_words_]; }
  [[nodiscard]] kernels::StripColumns columns(std::size_t index) const {
    return {first_columns_[2 * index], first_columns_[2 * index + 1]};
  }

 private:
  std::vector<u32> first_columns_;  ///< Of each strip.
  std::size_t block_words_ = 0;
  Scratch<u32> blocks_;
};

/// Targets for the sieve: for each prefix of a probe, only those that fit it. Each queen of a
/// prefix leaves about a quarter. Lists are made when first asked for, and kept within a budget.
class SieveIndex {
 public:
  struct Blocks {
    const u32* planes;
    const u32* tags;
    std::size_t count;
  };

  SieveIndex(const kernels::Kernels& kernels, std::size_t budget_bytes)
      : kernels_(kernels), budget_words_(budget_bytes / sizeof(u32)) {}

  /// To be called when the targets change.
  void forget();

  /// Prefixes will be on these rows. Forgets the lists if they were for others.
  void use_rows(std::span<const Quarter::Row> rows);

  /// The result is valid until the next call.
  Blocks fitting(TargetList& targets, u32 prefix);

 private:
  struct Entry {
    u32 start = 0;
    u32 blocks = 0;
    bool built = false;
  };

  TargetList& narrow(TargetList& targets, u32 prefix);
  Entry slice(TargetList& targets);

  const kernels::Kernels& kernels_;
  std::size_t budget_words_;
  std::vector<Quarter::Row> rows_;
  std::vector<Entry> entries_;  ///< By prefix.
  Scratch<u32> words_;
  std::size_t used_words_ = 0;
  std::array<TargetList, kMaxSieveRows>
      narrowed_;  ///< By the first 1, 2, 3 queens of `last_prefix_`.
  u32 last_prefix_ = 0;
  int narrowed_rows_ = 0;
};

}  // namespace nqueens::split
