// What a count asks about its puzzle's solutions, beyond how many there are.
#pragma once

#include <string>

#include "engine/board/puzzle.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// The fields are those of CountOptions. A puzzle and a question fix the answer, whatever the plan.
struct Question {
  bool unique = false;
  Turn symmetry = Turn::kNone;
  By by = By::kNothing;
  int fewest_pieces = 0;

  bool operator==(const Question&) const = default;
};

Question question_of(const CountOptions& options);

/// Refuses a question that the puzzle cannot be asked. Of a puzzle that is not yet settled, it
/// refuses only what shows without the search.
void check_question(const Puzzle& puzzle, const Question& question);

/// For messages: nothing for a plain count, and otherwise such as ", half turn, by square".
std::string summary(const Question& question);

}  // namespace nqueens
