// A board with things on it: a solution, a puzzle, or an attempt to be checked.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/export.h"
#include "nqueens/problem.hpp"

namespace nqueens {

/// The widest board that any call takes.
inline constexpr int kMaxBoardSize = 100'000'000;

/// The pieces are in `columns` when the board is flat with exactly one in each row, and otherwise
/// in `scattered`. `make_board` picks the right one, and `pieces` reads either.
struct Board {
  int n = 0;
  std::vector<int> columns{};  ///< Of the piece in each row, from 0.
  std::vector<Square> scattered{};
  std::vector<Square> pawns{};
  std::vector<Square> blocked{};
  bool is_cube = false;
  char letter = 'Q';  ///< How its pieces are shown: Q, K, R, B or N.

  /// What it claims to solve, if it was read from a result that says so. No format writes this.
  std::optional<Problem> problem{};

  bool operator==(const Board&) const = default;

  [[nodiscard]] std::size_t piece_count() const { return columns.size() + scattered.size(); }
  [[nodiscard]] bool is_one_per_row() const {
    return !is_cube && columns.size() == static_cast<std::size_t>(n);
  }
};

/// Refuses a square that is off the board.
NQUEENS_API Board make_board(int n, std::vector<Square> pieces, bool is_cube = false);

/// Sorted by row, then column.
NQUEENS_API std::vector<Square> pieces(const Board& board);

/// The board's distinct rotations and reflections, itself first.
NQUEENS_API std::vector<Board> images(const Board& board);

/// The chess name of a square of a flat board: "a1" is bottom left, and "aa" follows "z".
NQUEENS_API std::string square_name(Square square, int n);

/// The letter that shows a piece: that of the nearest chess piece.
NQUEENS_API char piece_letter(const std::string& piece);

/// The chess piece that Q, K, R, B or N stands for. Refuses any other letter.
NQUEENS_API std::string piece_of_letter(char letter);

}  // namespace nqueens
