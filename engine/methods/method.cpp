#include "engine/methods/method.hpp"

#include "engine/core/board/outlook.hpp"
#include "engine/core/fail.hpp"
#include "engine/core/plan/sum_plan.hpp"
#include "engine/extras/variants/variant.hpp"
#include "engine/methods/search/cover_search.hpp"
#include "engine/methods/split/split_plan.hpp"
#include "engine/methods/tree/fixed_plan.hpp"
#include "engine/methods/tree/tree_plan.hpp"

namespace nqueens {
namespace {

/// All solutions of a puzzle of Family::kRows, by `tree` or `split`.
std::unique_ptr<Plan> rows_plan(const Puzzle& puzzle, CountMethod method) {
  RowBoard board = puzzle.row_board();
  if (method == CountMethod::kSplit) return split_plan(board);
  const int n = puzzle.n();
  if (puzzle.problem().shape != Shape::kTorus || puzzle.has_conditions() || n == 0) {
    return tree_plan(board);
  }
  // Shifting a torus sideways maps solutions to solutions, so one piece may be fixed.
  board.require({n / 2, n / 2});
  std::vector<Term> terms;
  terms.push_back({tree_plan(board), static_cast<u64>(n)});
  return sum_plan(std::move(terms));
}

/// Burnside's lemma: the classes are the mean, over the group, of the solutions left unchanged.
std::unique_ptr<Plan> burnside_plan(const Puzzle& puzzle, std::unique_ptr<Plan> all) {
  const std::vector<Symmetry> group = group_for(puzzle, true);
  std::vector<Term> terms;
  terms.push_back({std::move(all)});
  for (const Symmetry symmetry : group) {
    // A reflection puts a queen off its axis in line with its own image.
    const bool fixes_none = symmetry.is_reflection() && puzzle.family() == Family::kRows &&
                            puzzle.piece().includes_queen() && puzzle.n() >= 2;
    if (symmetry == kIdentity || symmetry == kThreeQuarterTurn || fixes_none) continue;
    terms.push_back({fixed_points_plan(puzzle, symmetry), symmetry == kQuarterTurn ? 2U : 1U});
  }
  return sum_plan(std::move(terms), group.size());
}

/// Rooks have too many solutions to visit, and few states to remember.
bool suits_graph(const Puzzle& puzzle) {
  return puzzle.family() == Family::kGraph ||
         (puzzle.family() == Family::kRows && puzzle.piece().moves().size() == 1 &&
          puzzle.n() <= kMaxCountSize);
}

}  // namespace

void check_countable(const Puzzle& puzzle, CountMethod method) {
  if (method == CountMethod::kSplit && !puzzle.is_classic()) {
    refuse("method split counts only N queens on a flat board, with no pawns");
  }
  if (method == CountMethod::kTree && puzzle.family() != Family::kRows) {
    refuse("method tree counts only problems with one piece in each row and column");
  }
  if (method == CountMethod::kSplit || method == CountMethod::kTree) {
    check_width(puzzle, kMaxCountSize, fmt::format("method {}", to_string(method)));
  }
  if (!puzzle.has_conditions() && !puzzle.obstacle()) {
    check_width(puzzle, kMaxCountSize, "counting a board with no given or blocked squares");
  }
}

CountMethod fastest_method(const Puzzle& puzzle) {
  if (puzzle.family() != Family::kRows || suits_graph(puzzle) || needs_search(puzzle)) {
    return CountMethod::kSearch;
  }
  if (!puzzle.is_classic()) return CountMethod::kTree;
  if (!puzzle.has_conditions()) return puzzle.n() < 14 ? CountMethod::kTree : CountMethod::kSplit;
  const Outlook outlook = outlook_of(puzzle.row_board());
  return outlook.solutions > 1e5 + 100 * outlook.split_tasks ? CountMethod::kSplit
                                                             : CountMethod::kTree;
}

CountMethod second_method(const Puzzle& puzzle, CountMethod first) {
  if (puzzle.family() != Family::kRows || puzzle.n() > kMaxCountSize) {
    refuse("a double check needs two methods, so one piece in each row and N up to {}",
           kMaxCountSize);
  }
  if (first != CountMethod::kTree) return CountMethod::kTree;
  return puzzle.is_classic() ? CountMethod::kSplit : CountMethod::kSearch;
}

void check_agreement(CountMethod first, Count first_count, CountMethod second, Count second_count) {
  if (first_count == second_count) return;
  fail(Failure::kCheckFailed, "the double check failed: {} gave {}, but {} gave {}",
       to_string(first), to_string(first_count), to_string(second), to_string(second_count));
}

std::unique_ptr<Plan> fixed_points_plan(const Puzzle& puzzle, Symmetry symmetry) {
  return suits_graph(puzzle) ? graph_plan(puzzle, symmetry)
                             : fixed_plan(puzzle.row_board(), symmetry);
}

std::unique_ptr<Plan> make_plan(const Puzzle& puzzle, CountMethod method, bool unique,
                                const Poll& poll) {
  check_countable(puzzle, method);
  const std::vector<Symmetry> group = group_for(puzzle, unique);
  if (puzzle.obstacle()) return sum_plan({});
  if (puzzle.family() == Family::kPawns) return pawn_plan(puzzle, unique);
  if (puzzle.family() == Family::kDomination) {
    return visiting_plan("domination/1", domination_listing(puzzle), group, puzzle.n());
  }
  if (method == CountMethod::kSearch && !suits_graph(puzzle)) {
    return cover_plan(puzzle, group, poll);
  }
  auto all =
      method == CountMethod::kSearch ? graph_plan(puzzle, kIdentity) : rows_plan(puzzle, method);
  return group.size() == 1 ? std::move(all) : burnside_plan(puzzle, std::move(all));
}

}  // namespace nqueens
