#include "engine/planner/check.hpp"

#include "engine/base/fail.hpp"
#include "engine/board/turn.hpp"

namespace nqueens {
namespace {

void check_table_of_squares(const Puzzle& asked, const Question& question) {
  constexpr int kWidestTable = 100;
  const std::string table = fmt::format("a table by {}", to_string(question.by));
  if (question.unique) {
    refuse("{} does not go with unique solutions: a class has its pieces on no one square", table);
  }
  if (asked.n() < 1 || asked.n() > kWidestTable) {
    refuse("N must be 1 to {} for {}, not {}", kWidestTable, table, asked.n());
  }
}

void check_table_of_pieces(const Puzzle& asked, int fewest, CountMethod method) {
  if (asked.problem().goal != Goal::kPeace) {
    refuse("a range of pieces does not go with domination, which finds their number itself");
  }
  if (asked.problem().pawns == kFewestPawns) {
    refuse("a range of pieces does not go with the fewest pawns; give their number");
  }
  if (fewest < 0) refuse("the number of pieces must not be negative");
  if (method != CountMethod::kAuto && method != CountMethod::kSearch) {
    refuse("a range of pieces is counted by method search, not {}", to_string(method));
  }
}

}  // namespace

void check_question(const Puzzle& asked, const Question& question, CountMethod method,
                    std::string_view plan) {
  if (const CountMethod own = plan.empty() ? method : row_named(plan).method;
      method != CountMethod::kAuto && method != own) {
    refuse("plan {} belongs to method {}, not {}", plan, to_string(own), to_string(method));
  }
  check_turn(asked, question.symmetry, question.unique);
  if (question.by == By::kPieces) {
    check_table_of_pieces(asked, question.fewest_pieces, method);
  } else if (question.fewest_pieces != 0) {
    refuse("`fewest_pieces` is only for a table by pieces");
  } else if (question.by != By::kNothing) {
    check_table_of_squares(asked, question);
  }
  group_for(asked, question.unique);
}

void check_method(const Puzzle& puzzle, Turn turn, CountMethod method) {
  if (method != CountMethod::kSearch && turn != Turn::kNone) {
    refuse("a symmetry is counted only by method search");
  }
  if (method == CountMethod::kSplit && !puzzle.is_classic()) {
    refuse("method split counts only N queens on a flat board of N by N, with no pawns");
  }
  if (method == CountMethod::kTree && puzzle.family() != Family::kRows && !puzzle.is_rectangle()) {
    refuse(
        "method tree counts only problems with one piece in each row and column, and rectangles");
  }
}

void check_size_for(const Puzzle& puzzle, const PlanRow& row) {
  if (row.method != CountMethod::kSearch) {
    check_width(puzzle, kMaxCountSize, fmt::format("method {}", to_string(row.method)));
  }
  if (!puzzle.has_conditions() && !puzzle.obstacle()) {
    check_width(puzzle, kMaxCountSize, "counting a board with no given or blocked squares");
  }
}

}  // namespace nqueens
