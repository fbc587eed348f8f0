// Which method counts a puzzle. `plans.hpp` has the plans of each.
#pragma once

#include "engine/board/puzzle.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// Whether a settled puzzle is searched as a graph of attacks. This also picks the smaller terms of
/// a count of classes, which journals record, so it must not change.
bool suits_graph(const Puzzle& puzzle);

/// Refuses, without any search, a size or a method that the puzzle cannot be counted with.
void check_countable(const Puzzle& puzzle, CountMethod method);

/// What kAuto means for a settled puzzle.
CountMethod fastest_method(const Puzzle& puzzle);

/// A method that shares no search with `first`. Refuses a puzzle that has none.
CountMethod second_method(const Puzzle& puzzle, CountMethod first);

}  // namespace nqueens
