// What the given pieces and the blocked squares leave of a puzzle with one piece in each row.
#pragma once

#include <algorithm>

#include "engine/board/puzzle.hpp"

namespace nqueens {

/// It refers to the puzzle, which is of Family::kRows and has no obstacle.
class OpenSquares {
 public:
  explicit OpenSquares(const Puzzle& puzzle)
      : puzzle_(puzzle), taken_(puzzle.rules(), puzzle.problem().placed) {
    for (int line = 0; line < puzzle.n(); ++line) {
      if (!taken_.has_row(line)) rows.push_back(line);
      if (!taken_.has_column(line)) columns.push_back(line);
    }
  }

  /// The square is in one of `rows`, and in one of `columns`.
  [[nodiscard]] bool has(Square square) const {
    const Problem& problem = puzzle_.problem();
    return !taken_.has_slant(square) && !std::ranges::binary_search(problem.blocked, square) &&
           std::ranges::none_of(puzzle_.rules().leaps(), [&](Offset leap) {
             const auto to = puzzle_.rules().landing(square, leap);
             return to && std::ranges::binary_search(problem.placed, *to);
           });
  }

  std::vector<int> rows;  ///< Those with no given piece, in order.
  std::vector<int> columns;

 private:
  const Puzzle& puzzle_;
  TakenLines taken_;
};

}  // namespace nqueens
