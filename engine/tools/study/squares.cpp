// Pandiagonal squares from solutions of the torus, and back.
//
// Shifting a toroidal solution p sideways gives n solutions that fill the board. Giving each its
// own symbol makes the Latin square (c - p(r)) mod n. The mirror image of p makes a second one,
// orthogonal to the first, and the two are the digits of a magic square.
#include <algorithm>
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

class Finder {
 public:
  explicit Finder(const NumberSquare& square)
      : square_(square), n_(static_cast<int>(square.size())), puzzle_(Problem{n_}) {}

  /// The squares that have the same key.
  template <class Key>
  void try_classes(Key key) {
    std::map<Number, std::vector<int>> classes;
    for (int row = 0; row < n_; ++row) {
      for (int column = 0; column < n_; ++column) {
        const auto found = row == 0 ? classes.try_emplace(key(square_[row][column])).first
                                    : classes.find(key(square_[row][column]));
        if (found == classes.end()) continue;
        // A class with two squares in a row, or none, gets the wrong length for good.
        found->second.resize(std::ssize(found->second) == row ? row + 1 : n_ + 1, column);
      }
    }
    for (auto& [value, columns] : classes) try_columns(columns);
  }

  void try_columns(const std::vector<int>& columns) {
    Board board{n_, columns};
    if (board.is_one_per_row() && !find_fault(puzzle_, board)) {
      found_.insert(std::move(board.columns));
    }
  }

  [[nodiscard]] std::vector<Board> boards() const {
    std::vector<Board> boards;
    boards.reserve(found_.size());
    for (const std::vector<int>& columns : found_) boards.push_back({n_, columns});
    return boards;
  }

 private:
  const NumberSquare& square_;
  int n_;
  Puzzle puzzle_;
  std::set<std::vector<int>> found_;
};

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
  return public_call([&]() -> std::vector<Board> {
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
    Finder finder(square);
    finder.try_classes([](Number value) { return value; });
    finder.try_classes([&](Number value) { return static_cast<Number>(rank(value) / n); });
    finder.try_classes([&](Number value) { return static_cast<Number>(rank(value) % n); });
    for (const auto& row : square) {
      std::vector<int> columns;
      columns.reserve(n);
      for (const Number value : row) columns.push_back(static_cast<int>(rank(value) % n));
      finder.try_columns(columns);
    }
    return finder.boards();
  });
}

}  // namespace nqueens
