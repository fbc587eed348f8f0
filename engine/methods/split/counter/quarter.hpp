// A quarter is the squares where rows of one parity cross columns of one parity. It is a board of
// half the width in its own right, and a colour is two quarters that share only their diagonals.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/methods/split/frozen/lines.hpp"
#include "kernels/join/join.hpp"

namespace nqueens::split {

using kernels::QuarterRow;

/// A board, and the order in which queens are put on the rows of each quarter.
struct OrderedBoard {
  explicit OrderedBoard(const RowBoard& board);

  RowBoard board;
  std::array<std::array<std::vector<int>, 2>, 2> orders;  ///< By colour and parity.
};

/// Some rows of a quarter, in the order in which queens are put on them. A placement is one queen
/// on each of those rows, none of which attacks another.
class Quarter {
 public:
  void add_row(const QuarterRow& row, int width) {
    rows_.at(size_++) = row;
    width_ = width;
  }

  [[nodiscard]] std::span<const QuarterRow> rows() const { return std::span(rows_).first(size_); }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int width() const { return width_; }

  /// Only the rows whose places in `rows()` are the bits of `chosen`.
  [[nodiscard]] Quarter with_rows(u32 chosen) const;

  /// The same rows, with only one square open in one of them.
  [[nodiscard]] Quarter with_queen(int row, int column) const;

 private:
  std::array<QuarterRow, kMaxHalfWidth + 1> rows_{};  ///< A slide has a row in two places.
  int size_ = 0;
  int width_ = 0;
};

}  // namespace nqueens::split
