// A tree that reaches several sets of rows by adding one row at a time, in few nodes. The sparse
// join lists placements at each node, so the sets share the work of the rows they have in common.
#pragma once

#include <span>
#include <vector>

#include "kernels/bits.hpp"

namespace nqueens::split {

struct RowNode {
  u32 rows = 0;
  std::vector<u32> children;  ///< Places in the next level.
};

/// Level i has nodes of i rows.
using RowTree = std::vector<std::vector<RowNode>>;

/// The last level is `sets` in their own order. They have one size. Lower bits are preferred, as
/// the rows that leave fewer placements.
RowTree row_tree(std::span<const u32> sets);

}  // namespace nqueens::split
