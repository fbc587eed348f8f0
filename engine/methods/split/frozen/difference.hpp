// Plan `split/2` counts a board with a few blocked squares as the open board, less the solutions
// that use one of them. Each of those is taken away once, at the first blocked square that it uses.
#pragma once

#include <vector>

#include "engine/board/row_board.hpp"

namespace nqueens::split {

/// The board's count is that of the first term less those of the others. Where a difference would
/// be more work, the only term is the board itself.
inline std::vector<RowBoard> difference_terms(const RowBoard& board) {
  // The rough cost of a count, before it is divided by the number of the board's symmetries. An
  // open board's is the least, as it has the edge mirrors too.
  constexpr std::size_t kCostIfBlocked = 128;
  constexpr std::size_t kCostWithQueen = 40;
  constexpr std::size_t kWholeCostIfOpen = 24;

  const std::size_t direct_cost = kCostIfBlocked / board.symmetries().size();
  std::size_t cost = kWholeCostIfOpen;
  std::vector<RowBoard> terms{RowBoard(board.n())};
  RowBoard blocked_so_far(board.n());
  for (const Square square : board.closed_squares()) {
    if (cost >= direct_cost) break;
    terms.emplace_back(blocked_so_far).require(square);
    cost += kCostWithQueen / terms.back().symmetries().size();
    blocked_so_far.block(square);
  }
  return cost < direct_cost ? terms : std::vector{board};
}

}  // namespace nqueens::split
