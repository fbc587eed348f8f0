#include "engine/methods/split/counter/quarter.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::split {

// Rows with few open squares come first, as they make few prefixes. Then come the central rows,
// whose queens attack the most targets.
OrderedBoard::OrderedBoard(const RowBoard& board) : board(board) {
  constexpr int kSquareWorth = 4;
  for (const Colour colour : {kDark, kLight}) {
    for (int row = 0; row < board.n(); ++row) orders[colour][row % 2].push_back(row);
    for (std::vector<int>& rows : orders[colour]) {
      std::ranges::sort(rows, {}, [&](int row) {
        const u32 open = half_mask(board.open(row), column_parity(row % 2, colour));
        return std::pair(kSquareWorth * std::popcount(open) + off_centre(row, board.n()), row);
      });
    }
  }
}

Quarter Quarter::with_rows(u32 chosen) const {
  assert(chosen <= low_bits(size_));
  Quarter fewer;
  fewer.width_ = width_;
  for (; chosen != 0; chosen &= chosen - 1) {
    fewer.rows_[fewer.size_++] = rows_[std::countr_zero(chosen)];
  }
  return fewer;
}

Quarter Quarter::with_queen(int row, int column) const {
  Quarter narrowed = *this;
  narrowed.rows_[row].open &= bit_at(column);
  return narrowed;
}

}  // namespace nqueens::split
