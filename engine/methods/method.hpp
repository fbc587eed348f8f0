// Which method counts a puzzle, and the plan that it makes.
#pragma once

#include <memory>

#include "engine/core/board/puzzle.hpp"
#include "engine/core/plan/plan.hpp"

namespace nqueens {

/// Refuses, without any search, a size or a method that the puzzle cannot be counted with.
void check_countable(const Puzzle& puzzle, CountMethod method);

/// What kAuto means for a settled puzzle.
CountMethod fastest_method(const Puzzle& puzzle);

/// A method that shares no search with `first`. Refuses a puzzle that has none.
CountMethod second_method(const Puzzle& puzzle, CountMethod first);

/// Fails the check if two methods gave different counts.
void check_agreement(CountMethod first, Count first_count, CountMethod second, Count second_count);

/// The puzzle is settled, and the method is not kAuto.
std::unique_ptr<Plan> make_plan(const Puzzle& puzzle, CountMethod method, bool unique,
                                const Poll& poll);

/// Counts the solutions, of a puzzle with no obstacle, that one symmetry leaves unchanged.
std::unique_ptr<Plan> fixed_points_plan(const Puzzle& puzzle, Symmetry symmetry);

}  // namespace nqueens
