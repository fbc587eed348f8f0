// Any number of any piece, as independent sets of the attack graph. Each of these keeps only the
// solutions that `symmetry`, which must be one of the puzzle's own, leaves unchanged.
#pragma once

#include "engine/board/puzzle.hpp"
#include "engine/plan/listing.hpp"
#include "engine/plan/plan.hpp"
#include "engine/run/memory.hpp"

namespace nqueens {

std::unique_ptr<Plan> graph_plan(const Puzzle& puzzle, Symmetry symmetry,
                                 const MemoryBudget& memory);
std::unique_ptr<Plan> sliced_graph_plan(const Puzzle& puzzle, Symmetry symmetry,
                                        const MemoryBudget& memory, const Poll& poll);
Listing graph_listing(const Puzzle& puzzle, Symmetry symmetry, const MemoryBudget& memory);

/// No more pieces than this can fit.
int graph_bound(const Puzzle& puzzle);

}  // namespace nqueens
