// A table by column or by square: which squares to count, and how their counts fill the table.
//
// A symmetry of the puzzle maps the solutions with a piece on one square to those with a piece on
// its image, so one square of each orbit is enough. Journals depend on which squares those are, and
// on their order.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/board/puzzle.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

class SquareTable {
 public:
  /// The puzzle is settled. Refuses one that has no such table, or too many squares to count.
  SquareTable(const Puzzle& puzzle, By by, Turn turn = Turn::kNone);

  /// The first square of each orbit, in reading order, except where no piece can stand.
  [[nodiscard]] const std::vector<Square>& counted() const { return counted_; }

  /// The table, from the counts of `counted()`. Every solution has one piece in each row and each
  /// column, so a full table fails the check unless all of those have the same sum.
  [[nodiscard]] CountTable filled(std::span<const Count> counts) const;

 private:
  std::vector<Square> counted_;
  std::vector<std::vector<std::optional<std::size_t>>> entries_;  ///< By row, then column.
};

}  // namespace nqueens
