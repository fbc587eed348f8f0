// Method `tree`: each task is a weighted prefix, which the frontier kernel completes.
#pragma once

#include <memory>

#include "engine/board/row_board.hpp"
#include "engine/plan/plan.hpp"

namespace nqueens {

std::unique_ptr<Plan> tree_plan(const RowBoard& board);
std::unique_ptr<Plan> sliced_tree_plan(const Poll& poll, const RowBoard& board);

}  // namespace nqueens
