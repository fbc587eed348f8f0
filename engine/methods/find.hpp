// Any one solution by complete search, and the questions that come down to whether there is one.
#pragma once

#include <optional>

#include "engine/board/puzzle.hpp"
#include "engine/plan/listing.hpp"
#include "engine/run/session.hpp"

namespace nqueens {

/// For a settled puzzle of any family but Family::kRows.
Listing listing_of(const Puzzle& puzzle, const MemoryBudget& memory);

/// The puzzle is settled. The result does not depend on the threads.
std::optional<Board> find_solution(const Puzzle& puzzle, u64 seed, Session& session);

/// Finds the most pieces, the fewest pawns or the fewest dominating queens, where the puzzle asks.
/// If no number gives a solution, the result is a settled puzzle that has none.
Puzzle settled(const Puzzle& puzzle, Session& session);

/// Likewise, where `is_solvable` says whether a settled puzzle has a solution.
Puzzle settled(const Puzzle& puzzle, const std::function<bool(const Puzzle&)>& is_solvable);

/// Whether it shows without a search that a settled puzzle has no solution. If so, it tells the
/// session's user.
bool warn_of_obstacle(const Puzzle& puzzle, Session& session);

}  // namespace nqueens
