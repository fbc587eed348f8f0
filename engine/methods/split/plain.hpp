// The split method at its simplest: the formula, the weights, and a backtracking count of a cell.
// It has no kernel, cache or join, so it is slow, and plain enough to check the fast one against.
#pragma once

#include "engine/core/board/row_board.hpp"
#include "nqueens/count.hpp"

namespace nqueens::split {

/// The rows and the columns that the dark queens take. The light queens take all the others.
struct Cell {
  u32 rows = 0;
  u32 columns = 0;
};

/// How many cells this one stands for, in thirds, if its rows are those of a task. It is 0 if an
/// image of the cell is counted instead.
using PlainWeight = u32(const RowBoard& board, Cell cell);

PlainWeight first_plain_weight;   ///< By the rule of `split/1`.
PlainWeight second_plain_weight;  ///< By the rule of `split/2`.

/// The weight, times the dark placements on the cell, times the light placements on the rest.
Count plain_term(const RowBoard& board, Cell cell, u32 weight, const Poll& poll);

}  // namespace nqueens::split
