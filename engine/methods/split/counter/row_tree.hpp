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

/// Level i has nodes of i rows, and the last level is `sets` in their own order. The sets have
/// `size` rows each. Lower bits are preferred, as the rows that leave fewer placements.
std::vector<std::vector<RowNode>> row_tree(std::span<const u32> sets, int size);

}  // namespace nqueens::split
