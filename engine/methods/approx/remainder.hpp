// What is left of a board when some queens stand on it, with a guess at where the others will go.
//
// Each line has a weight, and a square's chance is the product of those of its column and its two
// diagonals, as a share of its row's. The weights are balanced so that every column expects one
// queen, and every diagonal expects one less its own weight. That is the spread of greatest
// entropy. It only guides the choices: any positive weights would leave the estimate unbiased.
#pragma once

#include <limits>
#include <random>
#include <span>
#include <vector>

#include "engine/base/vast.hpp"
#include "engine/board/puzzle.hpp"

namespace nqueens::approx {

/// A number of solutions, which may have thousands of digits.
using Ways = Vast;

class Remainder {
 public:
  /// So few open squares are counted exactly, with a bit for each.
  static constexpr std::size_t kFewSquares = 64;

  Remainder() = default;

  /// The whole board of a classic puzzle that has no obstacle.
  Remainder(const Puzzle& puzzle, const Poll& poll);

  [[nodiscard]] std::size_t squares() const { return squares_; }

  /// Whether a row or a column has no open square.
  [[nodiscard]] bool is_stuck() const { return is_stuck_; }

  /// Becomes `before` with a few more queens, placed at random. Returns one over the chance of
  /// those choices, or 0 if they lead nowhere.
  Ways follow(const Remainder& before, std::mt19937_64& random);

  /// The exact number of ways to finish, from at most kFewSquares.
  [[nodiscard]] u64 completions() const;

 private:
  struct Row {
    int row;
    u32 first;  ///< In `columns_`.
    u32 size;
  };

  [[nodiscard]] std::span<const u16> columns_of(const Row& row) const {
    return {columns_.data() + row.first, row.size};
  }

  // A column is also the number of its line. The two lines here are those through column 0, and
  // each further column adds one.
  [[nodiscard]] int diagonal(int row) const { return n_ + row; }
  [[nodiscard]] int antidiagonal(int row) const { return 4 * n_ - row; }

  [[nodiscard]] std::size_t queens_at_once() const;
  double place(int row, std::span<const u16> columns, std::mt19937_64& random);
  void keep_open(const Remainder& before, std::size_t filled_rows);
  void balance();

  int n_ = 0;
  std::vector<Row> rows_;  ///< The unfilled ones, in the order in which they will be filled.
  Scratch<u16> columns_;   ///< Of the open squares, row by row.
  std::size_t squares_ = 0;
  bool is_stuck_ = false;

  std::vector<double> weights_;  ///< By line. A line with a queen has 0.
  std::vector<double> loads_;    ///< The queens that each line expects.
  Scratch<double> chances_;      ///< Of one row's squares.
};

}  // namespace nqueens::approx
