// A name in the table stands for all that its line makes, so the sums that are built here for the
// torus and for classes are frozen with it: their terms, the order of those, and their factors.
#include "engine/planner/table.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/base/fail.hpp"
#include "engine/board/turn.hpp"
#include "engine/methods/cover/cover_search.hpp"
#include "engine/methods/find.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/methods/tree/frozen/tree_plan.hpp"
#include "engine/methods/turn/frozen/fixed_plan.hpp"
#include "engine/methods/variant.hpp"
#include "engine/plan/frozen/sum_plan.hpp"
#include "engine/planner/choice.hpp"

namespace nqueens {
namespace {

template <Family kFamily>
bool is_of(const Puzzle& puzzle) {
  return puzzle.family() == kFamily;
}

bool suits_split(const Puzzle& puzzle) { return puzzle.is_classic(); }

bool suits_cover(const Puzzle& puzzle) {
  return puzzle.family() == Family::kRows && !suits_graph(puzzle);
}

using FixedPoints = std::unique_ptr<Plan> (*)(const Puzzle&, Symmetry, Session&);

std::unique_ptr<Plan> sliced_fixed_points(const Puzzle& puzzle, Symmetry symmetry,
                                          Session& session) {
  return suits_graph(puzzle) ? sliced_graph_plan(puzzle, symmetry, session.memory(), session.poll())
                             : sliced_fixed_plan(puzzle.row_board(), symmetry, session.poll());
}

/// Turns a plan for all solutions into one for their classes. By Burnside's lemma, the classes are
/// the mean, over the group, of the solutions that each symmetry leaves unchanged.
std::unique_ptr<Plan> classes_if(bool unique, const Puzzle& puzzle, std::unique_ptr<Plan> all,
                                 FixedPoints fixed_points, Session& session) {
  const std::vector<Symmetry> group = group_for(puzzle, unique);
  if (group.size() == 1) return all;
  std::vector<Term> terms;
  terms.push_back({std::move(all)});
  for (const Symmetry symmetry : group) {
    // A reflection puts a queen off its axis in line with its own image.
    const bool fixes_none = symmetry.is_reflection() && puzzle.family() == Family::kRows &&
                            puzzle.piece().includes_queen() && puzzle.n() >= 2;
    if (symmetry == kIdentity || symmetry == kThreeQuarterTurn || fixes_none) continue;
    terms.push_back({fixed_points(puzzle, symmetry, session), symmetry == kQuarterTurn ? 2U : 1U});
  }
  return sum_plan(std::move(terms), group.size());
}

/// Adds the torus and the classes to a method that counts all solutions of a RowBoard.
std::unique_ptr<Plan> whole_of_rows(
    const Puzzle& puzzle, bool unique,
    const std::function<std::unique_ptr<Plan>(const RowBoard&)>& count_all,
    FixedPoints fixed_points, Session& session) {
  RowBoard board = puzzle.row_board();
  const int n = puzzle.n();
  if (puzzle.problem().shape != Shape::kTorus || puzzle.has_conditions() || n == 0) {
    return classes_if(unique, puzzle, count_all(board), fixed_points, session);
  }
  // Shifting a torus sideways maps solutions to solutions, so one piece may be fixed.
  board.require({n / 2, n / 2});
  std::vector<Term> terms;
  terms.push_back({count_all(board), static_cast<u64>(n)});
  return classes_if(unique, puzzle, sum_plan(std::move(terms)), fixed_points, session);
}

template <std::unique_ptr<Plan> (*kCountAll)(const RowBoard&)>
std::unique_ptr<Plan> by_rows(const Puzzle& puzzle, bool unique, Session& session) {
  return whole_of_rows(puzzle, unique, kCountAll, fixed_points_plan, session);
}

std::unique_ptr<Plan> by_sliced_tree(const Puzzle& puzzle, bool unique, Session& session) {
  const auto count_all = [&](const RowBoard& board) {
    return sliced_tree_plan(board, session.poll());
  };
  return whole_of_rows(puzzle, unique, count_all, sliced_fixed_points, session);
}

std::unique_ptr<Plan> by_first_split(const RowBoard& board) { return split::first_plan(board); }

std::unique_ptr<Plan> by_shared_split(const Puzzle& puzzle, std::span<const Square> squares,
                                      Session& /*session*/) {
  return squares.empty() ? nullptr : split::shared_plan(puzzle.row_board(), squares);
}

std::unique_ptr<Plan> by_cover(const Puzzle& puzzle, bool unique, Session& session) {
  return cover_plan(puzzle, group_for(puzzle, unique), session.poll());
}

std::unique_ptr<Plan> by_sliced_cover(const Puzzle& puzzle, bool unique, Session& session) {
  return sliced_cover_plan(puzzle, group_for(puzzle, unique), session.poll());
}

template <FixedPoints kFixedPoints>
std::unique_ptr<Plan> by_graph(const Puzzle& puzzle, bool unique, Session& session) {
  return classes_if(unique, puzzle, kFixedPoints(puzzle, kIdentity, session), kFixedPoints,
                    session);
}

std::unique_ptr<Plan> by_pawns(const Puzzle& puzzle, bool unique, Session& /*session*/) {
  return pawn_plan(puzzle, unique);
}

std::unique_ptr<Plan> by_sliced_pawns(const Puzzle& puzzle, bool unique, Session& session) {
  return sliced_pawn_plan(puzzle, unique, session.poll());
}

std::unique_ptr<Plan> by_sliced_domination(const Puzzle& puzzle, bool unique, Session& session) {
  return sliced_domination_plan(puzzle, unique, session.poll());
}

std::unique_ptr<Plan> by_domination(const Puzzle& puzzle, bool unique, Session& /*session*/) {
  return visiting_plan("domination/1", domination_listing(puzzle), group_for(puzzle, unique),
                       puzzle.n());
}

template <Turn kTurn>
std::unique_ptr<Plan> by_turn(const Puzzle& puzzle, bool /*unique*/, Session& session) {
  const Puzzle closed = closed_under(puzzle, kTurn);
  return closed.obstacle() ? sum_plan({}) : fixed_points_plan(closed, symmetry_of(kTurn), session);
}

/// A table of one entry gives the plan a name that a journal can tell from the first version's.
template <Turn kTurn>
std::unique_ptr<Plan> by_sliced_turn(const Puzzle& puzzle, bool /*unique*/, Session& session) {
  const Puzzle closed = closed_under(puzzle, kTurn);
  std::vector<std::unique_ptr<Plan>> plans;
  plans.push_back(closed.obstacle() ? sum_plan({})
                                    : sliced_fixed_points(closed, symmetry_of(kTurn), session));
  return table_plan("turn/2", std::move(plans));
}

bool suits_turn(const Puzzle& puzzle) {
  return puzzle.family() == Family::kRows || puzzle.family() == Family::kGraph;
}

constexpr Planner with_slices(std::string_view sliced, Planner planner) {
  planner.sliced = sliced;
  return planner;
}

template <Turn kTurn>
constexpr auto kTurnPlanners = std::to_array<Planner>({
    with_slices("turn/2", {"turn/1", CountMethod::kSearch, suits_turn, by_turn<kTurn>}),
    {"turn/2", CountMethod::kSearch, suits_turn, by_sliced_turn<kTurn>},
});

// A method uses its first line that applies, so a newer version goes above the older one, with a
// fifth field that says where it is the default. No line is ever removed.
constexpr auto kPlanners = std::to_array<Planner>({
    with_slices("tree/2", {"tree/1", CountMethod::kTree, is_of<Family::kRows>, by_rows<tree_plan>}),
    {.name = "split/2",
     .method = CountMethod::kSplit,
     .suits = suits_split,
     .make = by_rows<split::second_plan_or_difference>,
     .make_for_squares = by_shared_split},
    {"split/1", CountMethod::kSplit, suits_split, by_rows<by_first_split>},
    with_slices("cover/2", {"cover/1", CountMethod::kSearch, suits_cover, by_cover}),
    with_slices("graph/2",
                {"graph/1", CountMethod::kSearch, suits_graph, by_graph<fixed_points_plan>}),
    with_slices("pawns/2", {"pawns/1", CountMethod::kSearch, is_of<Family::kPawns>, by_pawns}),
    with_slices("domination/2",
                {"domination/1", CountMethod::kSearch, is_of<Family::kDomination>, by_domination}),
    {"tree/2", CountMethod::kTree, is_of<Family::kRows>, by_sliced_tree},
    {"cover/2", CountMethod::kSearch, suits_cover, by_sliced_cover},
    {"graph/2", CountMethod::kSearch, suits_graph, by_graph<sliced_fixed_points>},
    {"pawns/2", CountMethod::kSearch, is_of<Family::kPawns>, by_sliced_pawns},
    {"domination/2", CountMethod::kSearch, is_of<Family::kDomination>, by_sliced_domination},
});

void check_suits(const Puzzle& puzzle, const Planner& planner) {
  if (planner.suits(puzzle)) return;
  std::vector<std::string_view> others;
  for (const Planner& other : kPlanners) {
    if (other.suits(puzzle)) others.push_back(other.name);
  }
  refuse("plan {} cannot count this problem, which takes {}", planner.name,
         fmt::join(others, " or "));
}

std::unique_ptr<Plan> plan_or_nothing(const Puzzle& puzzle, const Planner& planner, bool unique,
                                      Session& session) {
  return puzzle.obstacle() ? sum_plan({}) : planner.make(puzzle, unique, session);
}

}  // namespace

std::span<const Planner> planners() { return kPlanners; }

std::vector<std::string> plan_names() {
  return public_call([&] {
    std::vector<std::string> names;
    names.reserve(kPlanners.size());
    for (const Planner& planner : kPlanners) names.emplace_back(planner.name);
    return names;
  });
}

const Planner& planner_named(std::string_view name) {
  for (const Planner& planner : kPlanners) {
    if (planner.name == name) return planner;
  }
  refuse("there is no plan '{}'; the plans are {}", name, fmt::join(plan_names(), ", "));
}

const Planner& default_planner(const Puzzle& puzzle, CountMethod method) {
  check_countable(puzzle, method);
  for (const Planner& planner : kPlanners) {
    if (planner.method == method && planner.suits(puzzle) && planner.is_default(puzzle)) {
      return planner;
    }
  }
  refuse("method {} has no plan for this problem", to_string(method));
}

const Planner& turn_planner(Turn turn, std::string_view name) {
  const auto& lines =
      turn == Turn::kHalf ? kTurnPlanners<Turn::kHalf> : kTurnPlanners<Turn::kQuarter>;
  return name == lines.back().name ? lines.back() : lines.front();
}

void check_plannable(const Puzzle& puzzle, const Planner& planner) {
  check_suits(puzzle, planner);
  check_countable(puzzle, planner.method);
}

std::unique_ptr<Plan> make_plan(const Puzzle& puzzle, const Planner& planner, bool unique,
                                Session& session) {
  check_plannable(puzzle, planner);
  group_for(puzzle, unique);  // An obstacle must not hide its refusal.
  return plan_or_nothing(puzzle, planner, unique, session);
}

std::unique_ptr<Plan> plan_for_squares(const Puzzle& puzzle, std::span<const Square> squares,
                                       const Planner& planner, Session& session) {
  if (planner.make_for_squares != nullptr && !puzzle.obstacle()) {
    if (auto plan = planner.make_for_squares(puzzle, squares, session)) return plan;
  }
  std::vector<std::unique_ptr<Plan>> plans;
  for (const Square square : squares) {
    session.poll()();
    Problem problem = puzzle.problem();
    problem.placed.push_back(square);
    plans.push_back(plan_or_nothing(Puzzle(std::move(problem)), planner, false, session));
  }
  return table_plan(fmt::format("{}+squares/1", planner.name), std::move(plans));
}

std::unique_ptr<Plan> plan_for_pieces(const Puzzle& puzzle, int fewest, const Planner& planner,
                                      bool unique, Session& session) {
  std::vector<std::unique_ptr<Plan>> plans;
  for (int more = 0; more <= puzzle.pieces() - fewest; ++more) {
    session.poll()();
    const Puzzle entry = puzzle.with(fewest + more, puzzle.problem().pawns);
    plans.push_back(plan_or_nothing(entry, planner, unique, session));
  }
  return table_plan(fmt::format("{}+pieces/1", planner.name), std::move(plans));
}

std::unique_ptr<Plan> fixed_points_plan(const Puzzle& puzzle, Symmetry symmetry, Session& session) {
  return suits_graph(puzzle) ? graph_plan(puzzle, symmetry, session.memory())
                             : fixed_plan(puzzle.row_board(), symmetry);
}

Puzzle settled_for_planning(const Puzzle& puzzle, Session& session) {
  return settled(puzzle, session);
}

}  // namespace nqueens
