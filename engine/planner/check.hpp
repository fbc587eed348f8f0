// What the planner refuses.
#pragma once

#include "engine/planner/planner.hpp"

namespace nqueens {

/// Refuses a question that the puzzle cannot be asked, or not with that method and plan. The puzzle
/// need not be settled, so nothing here waits for a search.
void check_question(const Puzzle& asked, const Question& question, CountMethod method,
                    std::string_view plan);

/// Refuses a method that has no plan for the settled puzzle.
void check_method(const Puzzle& puzzle, Turn turn, CountMethod method);

/// Refuses a settled puzzle that is too wide for the row.
void check_size_for(const Puzzle& puzzle, const PlanRow& row);

}  // namespace nqueens
