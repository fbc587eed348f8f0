// The join for a colour with few matches, such as one with well over half of the queens.
//
// It makes no probes. The targets gain a queen on each of the probes' rows in turn, as sprouts, and
// most of them die on the way. Those left after the last row are the matches, which it visits one
// by one. Members share the sprouts on the rows that they have in common, by a tree of rows.
#pragma once

#include <array>
#include <vector>

#include "engine/base/pacer.hpp"
#include "engine/methods/split/counter/row_tree.hpp"
#include "engine/methods/split/counter/tactics.hpp"
#include "engine/methods/split/counter/targets.hpp"

namespace nqueens::split {

class SparseJoin {
 public:
  SparseJoin(int n, const kernels::Joins& joins, const Poll& poll, const Limits& limits);

  /// `targets` are those of `join`.
  void run(const Join& join, Targets& targets);

 private:
  kernels::Sprouts room_for(std::size_t rows, std::size_t sprouts);
  void plant(const kernels::Granules& targets, std::size_t first, std::size_t end);
  void grow_from(std::size_t rows, std::size_t node, const kernels::Sprouts& sprouts);
  void tally(std::span<const u32> matches, const Join::Member& member) const;
  void weigh(std::span<const u32> matches, const Join::Member& member) const;

  int n_;
  const kernels::Joins& joins_;
  Pacer pacer_;
  std::size_t at_once_;  ///< How many sprouts branch in one call, which bounds the memory.
  std::array<Scratch<u32>, kMaxHalfWidth + 1> sprouts_;  ///< By the number of rows added.
  Scratch<u32> scratch_;

  // Of the call under way.
  const Join* join_ = nullptr;
  std::vector<std::vector<RowNode>> tree_;
  std::size_t tile_ = 0;
  bool are_targets_tied_ = false;
};

}  // namespace nqueens::split
