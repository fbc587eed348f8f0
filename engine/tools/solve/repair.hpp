// Min-conflicts local search for N queens on a plain board.
#pragma once

#include <vector>

#include "kernels/bits.hpp"

namespace nqueens {

struct Repaired {
  std::vector<int> columns;
  u64 steps = 0;  ///< Swaps after the greedy start, over all restarts.
};

/// `n` is not 2 or 3.
Repaired repair(int n, u64 seed, const Poll& poll);

}  // namespace nqueens
