// The formula with the weights of a plan, and backtracking to count the cells of a task.
// It has no kernel or join, so it is slow, and plain enough to check the fast one against.
#pragma once

#include <functional>

#include "engine/methods/split/frozen/batch.hpp"
#include "nqueens/count.hpp"

namespace nqueens::split {

/// The rows and the columns that the dark queens take. The light queens take all the others.
struct Cell {
  u32 rows = 0;
  u32 columns = 0;
};

/// How many cells this one stands for, in thirds, if its rows are those of a task. It is 0 if an
/// image of the cell is counted instead.
using PlainWeight = std::function<u32(Cell cell)>;

PlainWeight first_plain_weight(const RowBoard& board);      ///< By the rule of `split/1`.
PlainWeight second_plain_weight(const RowBoard& board);     ///< By the rule of `split/2`.
PlainWeight unreduced_plain_weight(const RowBoard& board);  ///< With no symmetry.

/// The sum over the batch's cells of the weight, times the dark placements, times the light
/// placements on the rest of the board. It reads only the batch's sets, and no key or weight.
Count plain_sum(const RowBoard& board, const Batch& batch, const PlainWeight& weight,
                const Poll& poll);

}  // namespace nqueens::split
