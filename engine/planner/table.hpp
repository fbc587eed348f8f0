// The table of plans: every way to count, by the name that journals record. Its source file is the
// only one in the core and the methods that calls into the extras.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/board/puzzle.hpp"
#include "engine/plan/plan.hpp"
#include "engine/run/session.hpp"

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

  /// Its own plan for a table of squares, which shares work among them. Entry i counts the
  /// solutions with a piece on squares[i]. The plan's name is that of the line, a plus sign and
  /// more, as in "split/2+shared/1". Where there is no function, or it returns null, `make` counts
  /// each square apart. Journals depend on that choice. The puzzle has no obstacle.
  std::unique_ptr<Plan> (*make_for_squares)(const Puzzle&, std::span<const Square> squares,
                                            Session&) = nullptr;

  /// The line that counts the same in slices, which a long count with a journal takes instead.
  std::string_view sliced{};
};

std::span<const Planner> planners();

/// Refuses a name that is not in the table.
const Planner& planner_named(std::string_view name);

/// The first line of the method that suits the puzzle and is a default for it.
const Planner& default_planner(const Puzzle& puzzle, CountMethod method);

/// Counts only the solutions that the turn leaves unchanged. Since that is another question, it is
/// no line of `planners()`. Any name but that of its sliced version gives the first version.
const Planner& turn_planner(Turn turn, std::string_view name = {});

/// Refuses a settled puzzle that the planner cannot count.
void check_plannable(const Puzzle& puzzle, const Planner& planner);

/// The puzzle is settled. Refuses one that the planner cannot count.
std::unique_ptr<Plan> make_plan(const Puzzle& puzzle, const Planner& planner, bool unique,
                                Session& session);

/// Entry i counts the solutions with a piece on squares[i]. The puzzle has passed
/// `check_plannable`.
std::unique_ptr<Plan> plan_for_squares(const Puzzle& puzzle, std::span<const Square> squares,
                                       const Planner& planner, Session& session);

/// Entry i counts the solutions with `fewest` + i pieces, up to the puzzle's own number. The
/// planner is one for any number of pieces, and must take N of them too.
std::unique_ptr<Plan> plan_for_pieces(const Puzzle& puzzle, int fewest, const Planner& planner,
                                      bool unique, Session& session);

/// Counts the solutions, of a puzzle with no obstacle, that one symmetry leaves unchanged.
std::unique_ptr<Plan> fixed_points_plan(const Puzzle& puzzle, Symmetry symmetry, Session& session);

/// Searches for the number of pieces or pawns, if the puzzle leaves it open. Every plan needs both.
Puzzle settled_for_planning(const Puzzle& puzzle, Session& session);

}  // namespace nqueens
