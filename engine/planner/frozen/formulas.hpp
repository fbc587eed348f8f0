// Plans that are sums of other plans. The terms, their order and their factors all decide units.
#pragma once

#include "engine/board/puzzle.hpp"
#include "engine/plan/plan.hpp"
#include "engine/run/session.hpp"

namespace nqueens {

/// What one plan is to count. The puzzle is settled.
struct Request {
  const Puzzle& puzzle;
  Session& session;
  bool unique = false;
  Turn turn = Turn::kNone;
};

/// Whether a settled puzzle is searched as a graph of attacks.
bool suits_graph(const Puzzle& puzzle);

/// Counts the solutions, of a puzzle with no obstacle, that one symmetry leaves unchanged.
using FixedPoints = std::unique_ptr<Plan>(const Puzzle&, Symmetry, Session&);
FixedPoints fixed_points;
FixedPoints sliced_fixed_points;

/// The solutions of a puzzle that suits a graph, or their classes.
std::unique_ptr<Plan> of_graph(const Request& request, FixedPoints& fixed);

/// Adds the torus and the classes to a method that counts all the solutions of a RowBoard.
std::unique_ptr<Plan> of_rows(
    const Request& request, const std::function<std::unique_ptr<Plan>(const RowBoard&)>& count_all,
    FixedPoints& fixed = fixed_points);

/// The solutions that the request's turn leaves unchanged.
std::unique_ptr<Plan> of_turn(const Request& request, FixedPoints& fixed);

/// The same units under another name.
std::unique_ptr<Plan> renamed(std::string name, std::unique_ptr<Plan> plan);

}  // namespace nqueens
