#include "engine/core/board/outlook.hpp"

#include <algorithm>
#include <cmath>

namespace nqueens {

Outlook outlook_of(const RowBoard& board) {
  constexpr u32 kEvenColumns = 0x55555555;
  Outlook outlook;
  for (int row = 0; row < board.n(); ++row) {
    const u32 open = board.open(row);
    if (std::has_single_bit(open)) continue;
    ++outlook.rows;
    outlook.solutions *= std::popcount(open);
    if ((open & kEvenColumns) != 0 && (open & ~kEvenColumns) != 0) outlook.split_tasks *= 2;
  }
  const double rows = std::max(outlook.rows, 1);
  // The chance that the choices take different columns, and then different diagonals.
  outlook.solutions *= std::tgamma(rows + 1) / std::pow(rows, rows) *
                       std::exp(-0.9 * rows * rows / std::max(board.n(), 1));
  outlook.split_tasks /= std::sqrt(1.6 * rows);
  return outlook;
}

bool needs_search(const Puzzle& puzzle) {
  if (puzzle.n() > kernels::kMaxWidth) return true;
  const Outlook outlook = outlook_of(puzzle.row_board());
  return outlook.rows > 18 && outlook.solutions < 1e5;
}

}  // namespace nqueens
