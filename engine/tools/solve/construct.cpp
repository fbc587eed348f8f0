#include "engine/tools/solve/construct.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens {
namespace {

/// The even columns and then the odd ones, counted from 1, with a small repair for some N mod 12.
std::vector<int> flat_columns(int n) {
  std::vector<int> columns;
  columns.reserve(n);
  for (int column = 1; column < n; column += 2) columns.push_back(column);
  for (int column = 0; column < n; column += 2) columns.push_back(column);
  const auto evens = columns.begin();
  const auto odds = evens + n / 2;
  if (n % 12 == 8) {
    for (auto pair = odds; pair != columns.end(); pair += 2) std::iter_swap(pair, pair + 1);
  } else if (n % 12 == 2) {
    std::iter_swap(odds, odds + 1);
    std::rotate(odds + 2, odds + 3, columns.end());
  } else if (n % 6 == 3) {
    std::rotate(evens, evens + 1, odds);
    std::rotate(odds, odds + 2, columns.end());
  }
  return columns;
}

std::vector<int> torus_columns(int n) {
  std::vector<int> columns(n);
  for (int row = 0; row < n; ++row) columns[row] = 2 * row % n;
  return columns;
}

/// A step along any of the 13 lines changes 3x + 5y - z by 1 to 9, never by a multiple of n.
std::vector<Square> cube_squares(int n) {
  std::vector<Square> squares;
  for (int x = 0; x < n; ++x) {
    for (int y = 0; y < n; ++y) squares.push_back({x, y, (3 * x + 5 * y) % n});
  }
  return squares;
}

}  // namespace

bool has_formula(const Puzzle& puzzle) {
  if (!puzzle.piece().is_queen() || puzzle.has_conditions()) return false;
  const int n = puzzle.n();
  if (puzzle.is_cube()) return puzzle.pieces() == n * n && std::gcd(n, 2 * 3 * 5 * 7) == 1;
  return puzzle.family() == Family::kRows;
}

std::optional<Board> construct(const Puzzle& puzzle) {
  const int n = puzzle.n();
  if (puzzle.is_cube()) return make_board(n, cube_squares(n), true);
  if (n == 2 || n == 3) return std::nullopt;
  return Board{n, puzzle.problem().shape == Shape::kTorus ? torus_columns(n) : flat_columns(n)};
}

}  // namespace nqueens
