#include "engine/planner/frozen/table.hpp"

#include <fmt/ranges.h>

#include <array>

#include "engine/base/fail.hpp"
#include "engine/board/matching.hpp"
#include "engine/methods/cover/cover_search.hpp"
#include "engine/methods/domination/frozen/domination.hpp"
#include "engine/methods/pawns/frozen/pawn_search.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/methods/tree/frozen/tree_plan.hpp"
#include "engine/plan/frozen/sum_plan.hpp"

namespace nqueens {
namespace {

template <Family kFamily>
bool is_of(const Puzzle& puzzle, Turn turn) {
  return turn == Turn::kNone && puzzle.family() == kFamily;
}

bool for_tree(const Puzzle& puzzle, Turn turn) {
  return turn == Turn::kNone && (puzzle.family() == Family::kRows || puzzle.is_rectangle());
}
bool for_split(const Puzzle& puzzle, Turn turn) {
  return turn == Turn::kNone && puzzle.is_classic();
}
bool for_graph(const Puzzle& puzzle, Turn turn) {
  return turn == Turn::kNone && suits_graph(puzzle);
}
bool for_cover(const Puzzle& puzzle, Turn turn) {
  return is_of<Family::kRows>(puzzle, turn) && !suits_graph(puzzle);
}
bool for_turn(const Puzzle& /*puzzle*/, Turn turn) { return turn != Turn::kNone; }
bool for_unmatched(const Puzzle& puzzle, Turn /*turn*/) {
  return why_unmatched(puzzle).has_value();
}

/// The board has as many solutions upside down, but a search meets them by other ways.
std::unique_ptr<Plan> upside_down(std::string_view name, std::string_view row,
                                  const Request& request) {
  Problem problem = request.puzzle.problem();
  problem.placed = images(problem.placed, kHalfTurn, problem.n);
  problem.blocked = images(problem.blocked, kHalfTurn, problem.n);
  const Puzzle turned(std::move(problem));
  return renamed(std::string(name), row_named(row).make({turned, request.session, request.unique}));
}

constexpr auto kPlanRows = std::to_array<PlanRow>({
    {.name = "tree/1",
     .method = CountMethod::kTree,
     .suits = for_tree,
     .make = [](const Request& r) { return of_rows(r, tree_plan); },
     .sliced = "tree/2",
     .partner = "tree/3"},
    {.name = "split/2",
     .method = CountMethod::kSplit,
     .suits = for_split,
     .make = [](const Request& r) { return of_rows(r, split::second_plan_or_difference); },
     .partner = "split/1",
     .make_shared =
         [](const RowBoard& board, std::span<const Square> squares) {
           return split::shared_plan(board, squares);
         }},
    {.name = "split/1",
     .method = CountMethod::kSplit,
     .suits = for_split,
     .make =
         [](const Request& r) {
           return of_rows(r, [](const RowBoard& board) { return split::first_plan(board); });
         },
     .partner = "split/2"},
    {.name = "cover/1",
     .method = CountMethod::kSearch,
     .suits = for_cover,
     .make = [](const Request& r) { return cover_plan(r.puzzle, r.unique, r.session.poll()); },
     .sliced = "cover/2",
     .partner = "cover/3"},
    {.name = "graph/1",
     .method = CountMethod::kSearch,
     .suits = for_graph,
     .make = [](const Request& r) { return of_graph(r, fixed_points); },
     .sliced = "graph/2"},
    {.name = "pawns/1",
     .method = CountMethod::kSearch,
     .suits = is_of<Family::kPawns>,
     .make = [](const Request& r) { return pawn_plan(r.puzzle, r.unique); },
     .sliced = "pawns/3"},
    {.name = "domination/1",
     .method = CountMethod::kSearch,
     .suits = is_of<Family::kDomination>,
     .make = [](const Request& r) { return domination_plan(r.puzzle, r.unique); },
     .sliced = "domination/2"},
    {.name = "tree/2",
     .method = CountMethod::kTree,
     .suits = for_tree,
     .make =
         [](const Request& r) {
           return of_rows(r, std::bind_front(sliced_tree_plan, r.session.poll()),
                          sliced_fixed_points);
         },
     .partner = "tree/3"},
    {.name = "cover/2",
     .method = CountMethod::kSearch,
     .suits = for_cover,
     .make =
         [](const Request& r) { return sliced_cover_plan(r.puzzle, r.unique, r.session.poll()); },
     .partner = "cover/3"},
    {.name = "graph/2",
     .method = CountMethod::kSearch,
     .suits = for_graph,
     .make = [](const Request& r) { return of_graph(r, sliced_fixed_points); }},
    {.name = "pawns/2",
     .method = CountMethod::kSearch,
     .suits = is_of<Family::kPawns>,
     .make =
         [](const Request& r) {
           return sliced_pawn_plan("pawns/2", {.short_nodes = 2e6}, r.puzzle, r.unique,
                                   r.session.poll());
         }},
    {.name = "domination/2",
     .method = CountMethod::kSearch,
     .suits = is_of<Family::kDomination>,
     .make =
         [](const Request& r) {
           return sliced_domination_plan(r.puzzle, r.unique, r.session.poll());
         }},
    {.name = "turn/1",
     .method = CountMethod::kSearch,
     .suits = for_turn,
     .make = [](const Request& r) { return of_turn(r, fixed_points); },
     .sliced = "turn/2"},
    {.name = "turn/2",
     .method = CountMethod::kSearch,
     .suits = for_turn,
     .make = [](const Request& r) { return renamed("turn/2", of_turn(r, sliced_fixed_points)); }},
    {.name = "pawns/3",
     .method = CountMethod::kSearch,
     .suits = is_of<Family::kPawns>,
     .make =
         [](const Request& r) {
           return sliced_pawn_plan("pawns/3", {.short_nodes = 5e5, .estimates = 32}, r.puzzle,
                                   r.unique, r.session.poll());
         }},
    {.name = "tree/3",
     .method = CountMethod::kTree,
     .suits = is_of<Family::kRows>,
     .make = [](const Request& r) { return upside_down("tree/3", "tree/2", r); },
     .partner = "tree/1"},
    {.name = "cover/3",
     .method = CountMethod::kSearch,
     .suits = for_cover,
     .make = [](const Request& r) { return upside_down("cover/3", "cover/2", r); },
     .partner = "cover/1"},
    {.name = kUnmatched,
     .method = CountMethod::kSearch,
     .suits = for_unmatched,
     .make = [](const Request& /*r*/) { return renamed(std::string(kUnmatched), sum_plan({})); }},
});

}  // namespace

std::span<const PlanRow> plan_rows() { return kPlanRows; }

std::vector<std::string> plan_names() {
  return public_call([&] {
    std::vector<std::string> names;
    names.reserve(kPlanRows.size());
    for (const PlanRow& row : kPlanRows) names.emplace_back(row.name);
    return names;
  });
}

const PlanRow& row_named(std::string_view name) {
  for (const PlanRow& row : kPlanRows) {
    if (row.name == name) return row;
  }
  refuse("there is no plan '{}'; the plans are {}", name, fmt::join(plan_names(), ", "));
}

std::unique_ptr<Plan> plan_for_total(const PlanRow& row, const Request& request) {
  request.session.poll()();
  return request.puzzle.obstacle() ? sum_plan({}) : row.make(request);
}

std::unique_ptr<Plan> plan_for_squares(const PlanRow& row, const Request& request,
                                       std::span<const Square> squares) {
  if (row.make_shared != nullptr && !squares.empty() && !request.puzzle.obstacle()) {
    return row.make_shared(request.puzzle.row_board(), squares);
  }
  std::vector<std::unique_ptr<Plan>> plans;
  for (const Square square : squares) {
    Problem problem = request.puzzle.problem();
    problem.placed.push_back(square);
    const Puzzle entry(std::move(problem));
    plans.push_back(plan_for_total(row, {entry, request.session, false, request.turn}));
  }
  return table_plan({.name = fmt::format("{}+squares/1", row.name)}, std::move(plans));
}

std::unique_ptr<Plan> plan_for_pieces(const PlanRow& row, const Request& request, int fewest) {
  const Puzzle& puzzle = request.puzzle;
  if (fewest > puzzle.pieces()) {
    refuse("the range of pieces from {} to {} is empty", fewest, puzzle.pieces());
  }
  if (puzzle.pieces() - fewest >= kMaxTableCounts) {
    refuse("a range of pieces holds at most {} numbers", kMaxTableCounts);
  }
  std::vector<std::unique_ptr<Plan>> plans;
  for (int more = 0; more <= puzzle.pieces() - fewest; ++more) {
    const Puzzle entry = puzzle.with(fewest + more, puzzle.problem().pawns);
    plans.push_back(plan_for_total(row, {entry, request.session, request.unique, request.turn}));
  }
  return table_plan({.name = fmt::format("{}+pieces/1", row.name), .is_work_known = false},
                    std::move(plans));
}

}  // namespace nqueens
