// Approximately uniform samples of boards that are too wide for exact ones.
#pragma once

#include "engine/board/puzzle.hpp"

namespace nqueens {

/// Walks at random from a solution, which is the column of each row, and returns the one where it
/// ends.
std::vector<int> wander(const Puzzle& puzzle, std::vector<int> start, u64 seed, const Poll& poll);

}  // namespace nqueens
