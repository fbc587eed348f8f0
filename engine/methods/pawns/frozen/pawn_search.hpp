// Queens with pawns between them. With `unique`, a plan counts classes.
#pragma once

#include "engine/board/puzzle.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"
#include "engine/plan/listing.hpp"

namespace nqueens {

std::unique_ptr<Plan> pawn_plan(const Puzzle& puzzle, bool unique);

/// The sliced plans differ only in how they judge the size of the search.
std::unique_ptr<Plan> sliced_pawn_plan(std::string name, Slicing slicing, const Puzzle& puzzle,
                                       bool unique, const Poll& poll);

Listing pawn_listing(const Puzzle& puzzle);

}  // namespace nqueens
