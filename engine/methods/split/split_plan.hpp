// Method `split`. A diagonal keeps its colour, so dark and light queens meet only through rows and
// columns: count each colour alone for every choice of rows and columns, and multiply. No solution
// is ever visited.
#pragma once

#include <memory>

#include "engine/core/board/row_board.hpp"
#include "engine/core/plan/plan.hpp"
#include "engine/methods/split/tuning.hpp"

namespace nqueens {

/// The board must be for queens.
std::unique_ptr<Plan> split_plan(const RowBoard& board);
std::unique_ptr<Plan> split_plan(const RowBoard& board, const split::Limits& limits);

}  // namespace nqueens
