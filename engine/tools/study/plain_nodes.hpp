// The top of the plain backtracking tree, to be cut into tasks.
#pragma once

#include <vector>

#include "kernels/frontier/frontier.hpp"

namespace nqueens {

/// The children of each node, in order.
inline std::vector<kernels::PlainNode> children_of(const std::vector<kernels::PlainNode>& nodes,
                                                   int n) {
  std::vector<kernels::PlainNode> children;
  for (const auto [columns, diagonals, antidiagonals] : nodes) {
    for (u32 open = low_bits(n) & ~(columns | diagonals | antidiagonals); open != 0;
         open &= open - 1) {
      const u32 queen = lowest_bit(open);
      children.push_back({columns | queen, (diagonals | queen) << 1, (antidiagonals | queen) >> 1});
    }
  }
  return children;
}

}  // namespace nqueens
