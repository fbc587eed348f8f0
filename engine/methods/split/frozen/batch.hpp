// A batch is what a plan asks the counter for: the sums of several sets of dark rows, which are so
// alike that most of the work for one serves the others.
//
// Its members have the same lead, which is their dark even rows, and differ in their odd rows. A
// batch may also have several steps. Each step mirrors every member's rows in a way that changes
// the counts of only one colour.
#pragma once

#include <array>
#include <vector>

#include "engine/methods/split/frozen/layer.hpp"

namespace nqueens::split {

/// Weights are in thirds, since three tied sets share the weight of one.
inline constexpr u32 kWeightDivisor = 3;

struct Step {
  /// Where each row of a member goes. It keeps its parity.
  std::array<u8, kernels::kMaxWidth> row_of = [] {
    std::array<u8, kernels::kMaxWidth> unmoved{};
    for (std::size_t row = 0; row < unmoved.size(); ++row) unmoved[row] = static_cast<u8>(row);
    return unmoved;
  }();

  /// The step before this one differs from it by the mirror of all rows but this. So the colour
  /// that does not use this row has the same counts in both.
  int edge_row = 0;

  [[nodiscard]] u32 image(u32 rows) const {
    u32 moved = 0;
    for (; rows != 0; rows &= rows - 1) moved |= bit_at(row_of[std::countr_zero(rows)]);
    return moved;
  }
};

struct Batch {
  struct Member {
    KeyedSet rows;  ///< The dark odd ones. Their key is at least the lead's.

    /// A cell's weight is this over 1 + its ties, which are those of its odd rows, its even columns
    /// and its odd columns that have the lead's key.
    u32 weight = kWeightDivisor;
  };

  const Layer* layer = nullptr;
  KeyedSet lead;
  std::vector<Member> members{};
  std::vector<Step> steps{1};

  /// Batches of a layer with the same number here, one after another, have the same members or a
  /// part of them, so their probes are worth keeping.
  u64 band = 0;

  /// All the dark rows of a member, at a step.
  [[nodiscard]] u32 dark_rows(const Member& member, const Step& step) const {
    return step.image(full_mask(lead.lines, 0) | full_mask(member.rows.lines, 1));
  }
};

}  // namespace nqueens::split
