#include "engine/planner/question.hpp"

#include "engine/base/fail.hpp"
#include "engine/board/turn.hpp"

namespace nqueens {
namespace {

void check_table_of_squares(const Puzzle& puzzle, const Question& question) {
  constexpr int kWidestTable = 100;
  const std::string table = fmt::format("a table by {}", to_string(question.by));
  if (question.unique) {
    refuse("{} does not go with unique solutions: a class has its pieces on no one square", table);
  }
  if (puzzle.is_settled() && puzzle.family() != Family::kRows) {
    refuse("{} needs one piece in each row and column: N queens or the like, with no pawns or cube",
           table);
  }
  if (puzzle.n() < 1 || puzzle.n() > kWidestTable) {
    refuse("N must be 1 to {} for {}, not {}", kWidestTable, table, puzzle.n());
  }
}

void check_table_of_pieces(const Puzzle& puzzle, int fewest) {
  if (puzzle.problem().goal != Goal::kPeace) {
    refuse("a range of pieces does not go with domination, which finds their number itself");
  }
  if (puzzle.problem().pawns == kFewestPawns) {
    refuse("a range of pieces does not go with the fewest pawns; give their number");
  }
  if (fewest < 0) refuse("the number of pieces must not be negative");
  if (!puzzle.is_settled()) return;
  if (fewest > puzzle.pieces()) {
    refuse("the range of pieces from {} to {} is empty", fewest, puzzle.pieces());
  }
  if (puzzle.pieces() - fewest >= kMaxTableCounts) {
    refuse("a range of pieces holds at most {} numbers", kMaxTableCounts);
  }
}

}  // namespace

std::string_view to_string(By by) {
  constexpr std::array<std::string_view, 4> kNames{"nothing", "column", "square", "pieces"};
  return kNames.at(static_cast<std::size_t>(by));
}

Question question_of(const CountOptions& options) {
  return {options.unique, options.symmetry, options.by, options.fewest_pieces};
}

void check_question(const Puzzle& puzzle, const Question& question) {
  check_turn(puzzle, question.symmetry, question.unique);
  if (question.by == By::kPieces) {
    check_table_of_pieces(puzzle, question.fewest_pieces);
  } else if (question.fewest_pieces != 0) {
    refuse("`fewest_pieces` is only for a table by pieces");
  } else if (question.by != By::kNothing) {
    check_table_of_squares(puzzle, question);
  }
  group_for(puzzle, question.unique);
}

std::string summary(const Question& question) {
  std::string words = question.unique ? ", unique" : "";
  if (question.symmetry != Turn::kNone) {
    words += fmt::format(", {} turn", to_string(question.symmetry));
  }
  if (question.by != By::kNothing) words += fmt::format(", by {}", to_string(question.by));
  if (question.by == By::kPieces) words += fmt::format(" from {}", question.fewest_pieces);
  return words;
}

}  // namespace nqueens
