#include "engine/planner/frozen/formulas.hpp"

#include "engine/board/turn.hpp"
#include "engine/methods/graph/graph_search.hpp"
#include "engine/methods/turn/frozen/fixed_plan.hpp"
#include "engine/plan/frozen/sum_plan.hpp"

namespace nqueens {
namespace {

/// Turns a plan for all solutions into one for their classes, if the request is for those. By
/// Burnside's lemma, the classes are the mean, over the group, of the solutions that each symmetry
/// leaves unchanged.
std::unique_ptr<Plan> with_classes(const Request& request, std::unique_ptr<Plan> all,
                                   FixedPoints& fixed) {
  const Puzzle& puzzle = request.puzzle;
  const std::vector<Symmetry> group = group_for(puzzle, request.unique);
  if (group.size() == 1) return all;
  std::vector<Term> terms;
  terms.push_back({std::move(all)});
  for (const Symmetry symmetry : group) {
    // A reflection puts a queen off its axis in line with its own image.
    const bool fixes_none = symmetry.is_reflection() && puzzle.family() == Family::kRows &&
                            puzzle.piece().includes_queen() && puzzle.n() >= 2;
    if (symmetry == kIdentity || symmetry == kThreeQuarterTurn || fixes_none) continue;
    terms.push_back({fixed(puzzle, symmetry, request.session), symmetry == kQuarterTurn ? 2U : 1U});
  }
  return sum_plan(std::move(terms), group.size());
}

}  // namespace

// Rooks have too many solutions to visit, and few states to remember.
bool suits_graph(const Puzzle& puzzle) {
  return puzzle.family() == Family::kGraph ||
         (puzzle.family() == Family::kRows && puzzle.piece().moves().size() == 1 &&
          puzzle.n() <= kMaxCountSize);
}

std::unique_ptr<Plan> fixed_points(const Puzzle& puzzle, Symmetry symmetry, Session& session) {
  return suits_graph(puzzle) ? graph_plan(puzzle, symmetry, session.memory())
                             : fixed_plan(puzzle.row_board(), symmetry);
}

std::unique_ptr<Plan> sliced_fixed_points(const Puzzle& puzzle, Symmetry symmetry,
                                          Session& session) {
  return suits_graph(puzzle) ? sliced_graph_plan(puzzle, symmetry, session.memory(), session.poll())
                             : sliced_fixed_plan(puzzle.row_board(), symmetry, session.poll());
}

std::unique_ptr<Plan> of_graph(const Request& request, FixedPoints& fixed) {
  return with_classes(request, fixed(request.puzzle, kIdentity, request.session), fixed);
}

std::unique_ptr<Plan> of_rows(
    const Request& request, const std::function<std::unique_ptr<Plan>(const RowBoard&)>& count_all,
    FixedPoints& fixed) {
  const Puzzle& puzzle = request.puzzle;
  RowBoard board = puzzle.row_board();
  const int n = puzzle.n();
  if (puzzle.problem().shape != Shape::kTorus || puzzle.has_conditions() || n == 0) {
    return with_classes(request, count_all(board), fixed);
  }
  // Shifting a torus sideways maps solutions to solutions, so one piece may be fixed.
  board.require({n / 2, n / 2});
  std::vector<Term> terms;
  terms.push_back({count_all(board), static_cast<u64>(n)});
  return sum_plan(std::move(terms));
}

std::unique_ptr<Plan> of_turn(const Request& request, FixedPoints& fixed) {
  const Puzzle closed = closed_under(request.puzzle, request.turn);
  return closed.obstacle() ? sum_plan({})
                           : fixed(closed, symmetry_of(request.turn), request.session);
}

std::unique_ptr<Plan> renamed(std::string name, std::unique_ptr<Plan> plan) {
  std::vector<std::unique_ptr<Plan>> plans;
  plans.push_back(std::move(plan));
  return table_plan({.name = std::move(name)}, std::move(plans));
}

}  // namespace nqueens
