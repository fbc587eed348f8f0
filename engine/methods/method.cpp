#include "engine/methods/method.hpp"

#include "engine/core/board/outlook.hpp"
#include "engine/core/fail.hpp"

namespace nqueens {

// Rooks have too many solutions to visit, and few states to remember.
bool suits_graph(const Puzzle& puzzle) {
  return puzzle.family() == Family::kGraph ||
         (puzzle.family() == Family::kRows && puzzle.piece().moves().size() == 1 &&
          puzzle.n() <= kMaxCountSize);
}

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

}  // namespace nqueens
