#include "engine/board/outlook.hpp"

#include <algorithm>
#include <cmath>

namespace nqueens {
namespace {

/// How many pairs of pieces share a diagonal on average, if each row takes any of its open squares.
double diagonal_pairs(const RowBoard& board) {
  double pairs = 0;
  for (int row = 0; row < board.n(); ++row) {
    for (int above = 0; above < row; ++above) {
      const u32 lower = board.open(row);
      const u32 upper = board.open(above);
      const int gap = row - above;
      const double ways = std::popcount(lower & upper << gap) + std::popcount(lower & upper >> gap);
      pairs += ways / std::max(std::popcount(lower) * std::popcount(upper), 1);
    }
  }
  return pairs;
}

}  // namespace

Outlook outlook_of(const RowBoard& board) {
  constexpr u32 kEvenColumns = 0x55555555;
  Outlook outlook;
  for (int row = 0; row < board.n(); ++row) {
    const u32 open = board.open(row);
    if (std::has_single_bit(open)) continue;
    ++outlook.rows;
    outlook.solutions *= std::popcount(open);
    if ((open & kEvenColumns) != 0 && (open & ~kEvenColumns) != 0) outlook.sets_of_rows *= 2;
  }
  const double rows = std::max(outlook.rows, 1);
  // The chance that the choices take different columns, and then different diagonals. The
  // factor makes the second right for open boards.
  outlook.solutions *=
      std::tgamma(rows + 1) / std::pow(rows, rows) * std::exp(-1.45 * diagonal_pairs(board));
  outlook.sets_of_rows /= std::sqrt(1.6 * rows);
  return outlook;
}

bool needs_search(const Puzzle& puzzle, double few_solutions) {
  if (puzzle.n() > kernels::kMaxWidth) return true;
  const Outlook outlook = outlook_of(puzzle.row_board());
  return outlook.rows > 18 && outlook.solutions < few_solutions;
}

}  // namespace nqueens
