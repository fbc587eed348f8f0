#include "engine/board/row_board.hpp"

#include <algorithm>

namespace nqueens {

RowBoard::RowBoard(int n, const kernels::Reach& reach)
    : n_(n), rows_(n), reach_(reach), free_columns_(low_bits(n)) {
  std::fill_n(open_.begin(), n, low_bits(n));
}

bool RowBoard::is_stuck() const {
  u32 columns = 0;
  u32 least = ~u32{0};
  for (int row = 0; row < rows_; ++row) {
    columns |= open_[row];
    least = std::min(least, open_[row]);
  }
  return least == 0 || (columns != low_bits(n_) && std::popcount(columns) < rows_);
}

bool RowBoard::is_unrestricted() const {
  return std::count(open_.begin(), open_.begin() + n_, low_bits(n_)) == n_;
}

void RowBoard::cut_to(int rows) {
  std::fill(open_.begin() + rows, open_.end(), 0);
  filled_rows_ |= low_bits(n_) & ~low_bits(rows);
  rows_ = rows;
}

void RowBoard::require(Square square) {
  const u32 piece = bit_at(square.column);
  for (int row = 0; row < n_; ++row) {
    u32 attacked = piece;
    const kernels::Sides sides = sides_between(reach_, square.row, row);
    for (u32 rest = sides.right; rest != 0; rest &= rest - 1) {
      attacked |= piece << std::countr_zero(rest);
    }
    for (u32 rest = sides.left; rest != 0; rest &= rest - 1) {
      attacked |= piece >> std::countr_zero(rest);
    }
    open_[row] &= row == square.row ? piece : ~attacked;
  }
}

void RowBoard::fill(Square square) {
  require(square);
  filled_rows_ |= bit_at(square.row);
  free_columns_ &= ~bit_at(square.column);
}

std::vector<Square> RowBoard::closed_squares() const {
  std::vector<Square> closed;
  for (int row = 0; row < n_; ++row) {
    for (int column = 0; column < n_; ++column) {
      if (!is_open({row, column})) closed.push_back({row, column});
    }
  }
  return closed;
}

std::vector<Symmetry> RowBoard::symmetries() const {
  const bool is_even =
      std::ranges::all_of(reach_, [](auto sides) { return sides.left == sides.right; });
  return symmetries_of(
      {.n = n_, .blocked = closed_squares(), .piece = is_even ? "queen" : "semiqueen"});
}

kernels::OpenRows RowBoard::open_rows() const {
  // One open square fewer is worth as much as being a row and a half nearer the middle.
  constexpr int kSquareWorth = 3;
  constexpr int kRowBits = 5;
  kernels::OpenRows rows{.free_columns = free_columns_, .reach = reach_};
  for (int row = 0; row < n_; ++row) {
    if (is_filled(row)) continue;
    const int looseness = kSquareWorth * std::popcount(open_[row]) + off_centre(row, rows_);
    rows.row[rows.count++] = looseness << kRowBits | row;
  }
  std::sort(rows.row.begin(), rows.row.begin() + rows.count);
  for (int i = 0; i < rows.count; ++i) {
    rows.row[i] %= 1 << kRowBits;
    rows.allowed[i] = open_[rows.row[i]];
  }
  return rows;
}

}  // namespace nqueens
