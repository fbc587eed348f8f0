// A solution with one piece in each row pairs the rows with the columns. A search can take for ever
// to find that no such pairing exists, so that is tested first.
#pragma once

#include "engine/board/puzzle.hpp"

namespace nqueens {

/// Why the rows of a settled puzzle cannot each have a column of their own, if they cannot. It says
/// nothing of a puzzle that has an obstacle, or that lacks more pieces than any search can place.
std::optional<std::string> why_unmatched(const Puzzle& puzzle);

/// The puzzle's obstacle, or else the above.
std::optional<std::string> why_unsolvable(const Puzzle& puzzle);

}  // namespace nqueens
