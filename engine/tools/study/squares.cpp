// Pandiagonal squares from solutions of the torus, and back.
//
// Shifting a toroidal solution p sideways gives n solutions that fill the board. Giving each its
// own symbol makes the Latin square (c - p(r)) mod n. The mirror image of p makes a second one,
// orthogonal to the first, and the two are the digits of a magic square.
#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "engine/base/fail.hpp"
#include "engine/board/fault.hpp"
#include "nqueens/study.hpp"

namespace nqueens {
namespace {

using Number = std::int64_t;

template <class Formula>
NumberSquare square_from(const Board& toroidal, Formula formula) {
  const int n = toroidal.n;
  if (n < 1 || n > kMaxGridSize) refuse("N must be 1 to {} for a square, not {}", kMaxGridSize, n);
  if (const auto fault = find_fault(Puzzle({.n = n, .shape = Shape::kTorus}), toroidal)) {
    refuse("the board does not solve the torus: {}", *fault);
  }
  NumberSquare square(n);
  for (const Square queen : pieces(toroidal)) {
    for (int column = 0; column < n; ++column) {
      square[queen.row].push_back(
          formula((column - queen.column + n) % n, (column + queen.column) % n));
    }
  }
  return square;
}

/// The columns of each class of squares that have the same key, row by row. A class with two
/// squares in a row, or none, gets the wrong length for good.
std::map<Number, std::vector<int>> classes_of(const NumberSquare& square,
                                              const std::function<Number(Number)>& key) {
  const auto n = static_cast<int>(square.size());
  std::map<Number, std::vector<int>> classes;
  for (const Number value : square[0]) classes.try_emplace(key(value));
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const auto found = classes.find(key(square[row][column]));
      if (found == classes.end()) continue;
      found->second.resize(std::ssize(found->second) == row ? row + 1 : n + 1, column);
    }
  }
  return classes;
}

}  // namespace

NumberSquare latin_square(const Board& toroidal) {
  return public_call([&]() -> NumberSquare {
    return square_from(toroidal, [](Number symbol, Number /*mirrored*/) { return symbol; });
  });
}

NumberSquare magic_square(const Board& toroidal) {
  return public_call([&]() -> NumberSquare {
    return square_from(toroidal, [&](Number symbol, Number mirrored) {
      return toroidal.n * symbol + mirrored + 1;
    });
  });
}

std::vector<Board> solutions_in(const NumberSquare& square) {
  return public_call([&] {
    const auto n = std::ssize(square);
    if (n == 0 || n > kMaxGridSize ||
        std::ranges::any_of(square, [&](auto& row) { return std::ssize(row) != n; })) {
      refuse("the numbers must form a square of size 1 to {}", kMaxGridSize);
    }
    Number least = square[0][0];
    for (const auto& row : square) least = std::min(least, std::ranges::min(row));
    const auto rank = [&](Number value) {
      return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(least);
    };
    using Key = std::function<Number(Number)>;
    const Key high_digit = [&](Number value) { return static_cast<Number>(rank(value) / n); };
    const Key low_digit = [&](Number value) { return static_cast<Number>(rank(value) % n); };
    std::set<std::vector<int>> candidates;
    for (const Key& key : {Key(std::identity()), high_digit, low_digit}) {
      for (const auto& [value, columns] : classes_of(square, key)) candidates.insert(columns);
    }
    for (const auto& row : square) {
      std::vector<int> columns(n);
      std::ranges::transform(row, columns.begin(), low_digit);
      candidates.insert(columns);
    }
    const Puzzle puzzle(Problem{static_cast<int>(n)});
    std::vector<Board> boards;
    for (const std::vector<int>& columns : candidates) {
      const Board board{puzzle.n(), columns};
      if (board.is_one_per_row() && !find_fault(puzzle, board)) boards.push_back(board);
    }
    return boards;
  });
}

}  // namespace nqueens
