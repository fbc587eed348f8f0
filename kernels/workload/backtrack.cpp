#include "kernels/workload/backtrack.hpp"

namespace nqueens::kernels {
namespace {

// Aligned and kept whole, so that its speed does not move with the code around it.
[[gnu::noinline, gnu::aligned(64)]] u64 descend(u32 board, u32 columns, u32 diagonals,
                                                u32 antidiagonals, u64& solutions) {
  if (columns == board) ++solutions;
  u64 nodes = 0;
  for (u32 open = board & ~(columns | diagonals | antidiagonals); open != 0; open &= open - 1) {
    const u32 queen = lowest_bit(open);
    nodes += 1 + descend(board, columns | queen, (diagonals | queen) << 1,
                         (antidiagonals | queen) >> 1, solutions);
  }
  return nodes;
}

}  // namespace

Walked backtrack(int n, PlainNode root) {
  Walked walked;
  walked.nodes =
      descend(low_bits(n), root.columns, root.diagonals, root.antidiagonals, walked.solutions);
  return walked;
}

}  // namespace nqueens::kernels
