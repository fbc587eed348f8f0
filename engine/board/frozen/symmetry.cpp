#include "engine/board/frozen/symmetry.hpp"

#include <algorithm>

#include "engine/board/piece.hpp"

namespace nqueens {

std::vector<Square> images(std::vector<Square> squares, Symmetry symmetry, int n) {
  for (Square& square : squares) square = symmetry.image(square, n);
  std::ranges::sort(squares);
  return squares;
}

std::vector<Symmetry> symmetries_of(const Problem& problem) {
  const std::vector<Square> placed = images(problem.placed, kIdentity, problem.n);
  const std::vector<Square> blocked = images(problem.blocked, kIdentity, problem.n);
  const bool has_one_diagonal = Piece(problem.piece).has(kOneDiagonal);
  std::vector<Symmetry> group;
  for (const Symmetry symmetry : kSymmetries) {
    if (has_one_diagonal && symmetry.flips_rows != symmetry.flips_columns) continue;
    if (images(placed, symmetry, problem.n) == placed &&
        images(blocked, symmetry, problem.n) == blocked) {
      group.push_back(symmetry);
    }
  }
  return group;
}

int fixing_symmetries(const std::vector<Symmetry>& group, int n, const std::vector<Square>& pieces,
                      const std::vector<Square>& pawns) {
  return static_cast<int>(std::ranges::count_if(group, [&](Symmetry symmetry) {
    const auto keeps = [&](const std::vector<Square>& squares) {
      return std::ranges::all_of(squares, [&](Square square) {
        return std::ranges::binary_search(squares, symmetry.image(square, n));
      });
    };
    return symmetry == kIdentity || (keeps(pawns) && keeps(pieces));
  }));
}

bool is_least(const std::vector<Symmetry>& group, int n, const std::vector<Square>& pieces,
              const std::vector<Square>& pawns) {
  return std::ranges::none_of(group, [&](Symmetry symmetry) {
    const auto order = images(pawns, symmetry, n) <=> pawns;
    return order < 0 || (order == 0 && images(pieces, symmetry, n) < pieces);
  });
}

}  // namespace nqueens
