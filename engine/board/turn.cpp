#include "engine/board/turn.hpp"

#include "engine/base/fail.hpp"

namespace nqueens {

std::string_view to_string(Turn turn) {
  constexpr std::array<std::string_view, 3> kNames{"none", "half", "quarter"};
  return kNames.at(static_cast<std::size_t>(turn));
}

Symmetry symmetry_of(Turn turn) {
  return std::array{kIdentity, kHalfTurn, kQuarterTurn}.at(static_cast<std::size_t>(turn));
}

void check_turn(const Puzzle& puzzle, Turn turn, bool unique) {
  if (turn == Turn::kNone) return;
  if (unique) refuse("a symmetry does not go with unique solutions; ask for one or the other");
  if (puzzle.is_cube()) refuse("a symmetry is a turn of a flat board or a torus, not of a cube");
  if (puzzle.family() == Family::kPawns) refuse("a symmetry does not go with pawns");
  if (puzzle.family() == Family::kDomination) refuse("a symmetry does not go with domination");
  if (turn == Turn::kQuarter && puzzle.piece().has(kOneDiagonal)) {
    refuse("a quarter turn is no symmetry of a piece that has only one diagonal");
  }
  check_width(puzzle, kMaxCountSize, "a symmetry");
}

Puzzle closed_under(const Puzzle& puzzle, Turn turn) {
  Problem problem = puzzle.problem();
  for (std::vector<Square>* squares : {&problem.placed, &problem.blocked}) {
    std::vector<Square> turned = *squares;
    for (int turns = 1; turns < 4; ++turns) {
      turned = images(turned, symmetry_of(turn), problem.n);
      squares->insert(squares->end(), turned.begin(), turned.end());
    }
  }
  return Puzzle(std::move(problem));
}

}  // namespace nqueens
