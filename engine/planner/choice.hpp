// Which method counts a puzzle. Journals name their plans, so this choice may change.
#pragma once

#include "engine/board/puzzle.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// What kAuto means for a settled puzzle.
CountMethod fastest_method(const Puzzle& puzzle, Turn turn = Turn::kNone);

/// A method that shares no search with `first`. Refuses a puzzle that has none.
CountMethod second_method(const Puzzle& puzzle, CountMethod first);

}  // namespace nqueens
