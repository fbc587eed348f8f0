// The fewest queens that cover a board. No smaller number than the puzzle's own has a solution.
#pragma once

#include "engine/board/puzzle.hpp"
#include "engine/plan/listing.hpp"
#include "engine/plan/plan.hpp"

namespace nqueens {

/// With `unique`, a plan counts classes.
std::unique_ptr<Plan> domination_plan(const Puzzle& puzzle, bool unique);
std::unique_ptr<Plan> sliced_domination_plan(const Puzzle& puzzle, bool unique, const Poll& poll);

/// Its solutions come in no order.
Listing domination_listing(const Puzzle& puzzle);

}  // namespace nqueens
