// Puzzles whose solutions must look the same after a half or a quarter turn.
#pragma once

#include "engine/board/puzzle.hpp"

namespace nqueens {

/// The identity for Turn::kNone.
Symmetry symmetry_of(Turn turn);

/// Refuses a puzzle whose solutions cannot be chosen by the turn.
void check_turn(const Puzzle& puzzle, Turn turn, bool unique);

/// Also gives and blocks every image of the given and the blocked squares. The solutions that the
/// turn leaves unchanged stay the same, and the turn becomes a symmetry of the puzzle.
Puzzle closed_under(const Puzzle& puzzle, Turn turn);

}  // namespace nqueens
