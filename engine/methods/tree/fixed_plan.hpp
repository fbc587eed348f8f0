// Counts the solutions that one symmetry leaves unchanged: the small terms of Burnside's lemma.
#pragma once

#include <memory>

#include "engine/core/board/row_board.hpp"
#include "engine/core/plan/plan.hpp"

namespace nqueens {

std::unique_ptr<Plan> fixed_plan(const RowBoard& board, Symmetry symmetry);

}  // namespace nqueens
