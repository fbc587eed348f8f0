// The solutions that one symmetry leaves unchanged. They are also the small terms of Burnside's
// lemma.
#pragma once

#include <functional>
#include <memory>

#include "engine/board/row_board.hpp"
#include "engine/plan/plan.hpp"

namespace nqueens {

std::unique_ptr<Plan> fixed_plan(const RowBoard& board, Symmetry symmetry);
std::unique_ptr<Plan> sliced_fixed_plan(const RowBoard& board, Symmetry symmetry, const Poll& poll);

/// Takes the column of each row's piece. Returns whether to go on.
using ColumnsVisit = std::function<bool(const std::vector<int>&)>;

/// In lexicographic order, on the calling thread.
void list_fixed(const RowBoard& board, Symmetry symmetry, const Poll& poll,
                const ColumnsVisit& visit);

}  // namespace nqueens
