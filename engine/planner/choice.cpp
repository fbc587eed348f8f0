#include "engine/planner/choice.hpp"

#include "engine/base/fail.hpp"
#include "engine/board/outlook.hpp"
#include "engine/methods/tree/frozen/tree_plan.hpp"
#include "engine/planner/frozen/formulas.hpp"

namespace nqueens {
namespace {

/// Costs are in the time that `tree` takes for one solution. They are fitted to boards of 12 to 32
/// rows, with random squares blocked or with some queens of a solution given.
bool is_split_faster(const RowBoard& board) {
  constexpr double kSplitSetUp = 1e5;
  constexpr double kCellsPerSolution = 200;
  constexpr double kSolutionsPerTreeTask = 5;
  const Outlook outlook = outlook_of(board);
  if (outlook.solutions < kSplitSetUp) return false;
  const double split = outlook.sets_of_rows * outlook.sets_of_rows / kCellsPerSolution;
  // The tree's tasks are frozen, and some boards with given queens have far more than they need.
  return split < outlook.solutions ||
         split < outlook.solutions +
                     kSolutionsPerTreeTask * static_cast<double>(tree_plan(board)->facts().tasks);
}

/// The search prunes more than the tree, but that pays only where nearly every branch is dead.
bool is_search_faster(const Puzzle& puzzle) {
  constexpr double kFewSolutions = 20;
  return needs_search(puzzle, kFewSolutions);
}

}  // namespace

CountMethod fastest_method(const Puzzle& puzzle, Turn turn) {
  if (turn == Turn::kNone && puzzle.is_rectangle()) return CountMethod::kTree;
  if (turn != Turn::kNone || puzzle.family() != Family::kRows || suits_graph(puzzle) ||
      is_search_faster(puzzle)) {
    return CountMethod::kSearch;
  }
  if (!puzzle.is_classic()) return CountMethod::kTree;
  if (!puzzle.has_conditions()) return puzzle.n() < 14 ? CountMethod::kTree : CountMethod::kSplit;
  return is_split_faster(puzzle.row_board()) ? CountMethod::kSplit : CountMethod::kTree;
}

CountMethod second_method(const Puzzle& puzzle, CountMethod first) {
  if ((puzzle.family() != Family::kRows && !puzzle.is_rectangle()) || puzzle.n() > kMaxCountSize) {
    refuse("a double check needs two methods, so one piece in each row and N up to {}",
           kMaxCountSize);
  }
  if (first != CountMethod::kTree) return CountMethod::kTree;
  return puzzle.is_classic() ? CountMethod::kSplit : CountMethod::kSearch;
}

}  // namespace nqueens
