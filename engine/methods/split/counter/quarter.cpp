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

void Quarter::add_row(const RowBoard& board, int row, Colour colour) {
  const int n = board.n();
  const int parity = column_parity(row % 2, colour);
  width_ = half_width(n, parity);
  const QuarterRow& added = rows_[size_++] = {.open = half_mask(board.open(row), parity),
                                              .diagonal = (row + parity) / 2,
                                              .antidiagonal = n + (n - 1 - row + parity) / 2};
  assert(added.diagonal + width_ <= n && added.antidiagonal + width_ <= mask_bits(n));
  static_cast<void>(added);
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
