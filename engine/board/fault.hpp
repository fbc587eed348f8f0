// Whether a board solves a puzzle, and if not, why.
#pragma once

#include <optional>
#include <string>

#include "engine/board/puzzle.hpp"

namespace nqueens {

/// A number of pieces that the puzzle leaves open is not checked.
std::optional<std::string> find_fault(
    const Puzzle& puzzle, const Board& board, const Poll& poll = [] {});

}  // namespace nqueens
