#include "engine/board/symmetry.hpp"

#include <algorithm>

namespace nqueens {

std::vector<Square> images(std::vector<Square> squares, Symmetry symmetry, int n) {
  for (Square& square : squares) square = symmetry.image(square, n);
  std::ranges::sort(squares);
  return squares;
}

std::vector<Symmetry> symmetries_of(const Problem& problem) {
  const std::vector<Square> placed = images(problem.placed, kIdentity, problem.n);
  const std::vector<Square> blocked = images(problem.blocked, kIdentity, problem.n);
  std::vector<Symmetry> group;
  for (const Symmetry symmetry : kSymmetries) {
    if (images(placed, symmetry, problem.n) == placed &&
        images(blocked, symmetry, problem.n) == blocked) {
      group.push_back(symmetry);
    }
  }
  return group;
}

}  // namespace nqueens
