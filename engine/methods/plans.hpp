// The table of plans: every way to count, by the name that journals record. Its source file is the
// only one in the core and the methods that calls into the extras.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/core/board/puzzle.hpp"
#include "engine/core/plan/plan.hpp"
#include "engine/core/run/session.hpp"

namespace nqueens {

/// A line of the table. Its functions take settled puzzles.
struct Planner {
  std::string_view name;
  CountMethod method;

  /// Whether it can count the puzzle.
  bool (*suits)(const Puzzle&);

  /// With `unique`, the plan counts classes. The puzzle suits it, and has no obstacle.
  std::unique_ptr<Plan> (*make)(const Puzzle&, bool unique, Session&);

  /// Whether its method should use it for a puzzle that suits it. This may change between releases.
  bool (*is_default)(const Puzzle&) = [](const Puzzle& /*puzzle*/) { return true; };
};

std::span<const Planner> planners();

/// Refuses a name that is not in the table.
const Planner& planner_named(std::string_view name);

/// The first line of the method that suits the puzzle and is a default for it.
const Planner& default_planner(const Puzzle& puzzle, CountMethod method);

/// The puzzle is settled. Refuses one that the planner does not suit.
std::unique_ptr<Plan> make_plan(const Puzzle& puzzle, const Planner& planner, bool unique,
                                Session& session);

/// Counts the solutions, of a puzzle with no obstacle, that one symmetry leaves unchanged.
std::unique_ptr<Plan> fixed_points_plan(const Puzzle& puzzle, Symmetry symmetry, Session& session);

/// Searches for the number of pieces or pawns, if the puzzle leaves it open. Every plan needs both.
Puzzle settled_for_planning(const Puzzle& puzzle, Session& session);

}  // namespace nqueens
