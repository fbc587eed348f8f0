// A board of up to 32 rows that each take one piece, as one mask of open squares a row. Given
// pieces and blocked squares are only masks here, so no method has code for them.
#pragma once

#include <array>
#include <cstdlib>
#include <vector>

#include "engine/board/frozen/centre.hpp"
#include "engine/board/frozen/symmetry.hpp"
#include "kernels/frontier/frontier.hpp"

namespace nqueens {

class RowBoard {
 public:
  explicit RowBoard(int n, const kernels::Reach& reach = kernels::queen_reach());

  [[nodiscard]] int n() const { return n_; }
  [[nodiscard]] int rows() const { return rows_; }  ///< Fewer than `n` on a rectangle.
  [[nodiscard]] u32 open(int row) const { return open_[row]; }
  [[nodiscard]] bool is_open(Square square) const {
    return has_bit(open_[square.row], square.column);
  }
  [[nodiscard]] bool is_filled(int row) const { return has_bit(filled_rows_, row); }
  [[nodiscard]] bool is_column_filled(int column) const { return !has_bit(free_columns_, column); }
  [[nodiscard]] int unfilled_rows() const { return n_ - std::popcount(filled_rows_); }
  /// Whether a row has no open square, or too few columns have one.
  [[nodiscard]] bool is_stuck() const;
  [[nodiscard]] bool is_unrestricted() const;
  [[nodiscard]] bool is_for_queens() const { return reach_ == kernels::queen_reach(); }

  void block(Square square) { open_[square.row] &= ~bit_at(square.column); }

  /// Makes it a rectangle. The lower rows are closed, and count as filled.
  void cut_to(int rows);

  /// Closes the rest of the square's row and all that a piece on it attacks.
  void require(Square square);

  /// Also takes the row and the column out of the search. The square must be open.
  void fill(Square square);

  /// In reading order.
  [[nodiscard]] std::vector<Square> closed_squares() const;

  /// The symmetries that map the open squares onto themselves.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;

  /// The unfilled rows in a good order to search: those that constrain the others most come first.
  [[nodiscard]] kernels::OpenRows open_rows() const;

 private:
  int n_;
  int rows_;
  kernels::Reach reach_;
  std::array<u32, kernels::kMaxWidth> open_{};
  u32 filled_rows_ = 0;
  u32 free_columns_;
};

}  // namespace nqueens
