#include "engine/board/puzzle.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/board/names.hpp"

namespace nqueens {
namespace {

constexpr int kWidestCube = 1000;

void sort_distinct(std::vector<Square>& squares) {
  std::ranges::sort(squares);
  squares.erase(std::ranges::unique(squares).begin(), squares.end());
}

}  // namespace

Puzzle::Puzzle(Problem problem)
    : problem_(std::move(problem)), piece_(problem_.piece), rules_(n(), problem_.shape, piece_) {
  check_size(n());
  if (is_cube()) check_width(*this, kWidestCube, "a cube");
  for (auto* squares : {&problem_.placed, &problem_.blocked}) {
    check_squares(*squares, n(), is_cube());
    sort_distinct(*squares);
  }
  problem_.piece = piece_.name();
  if (pieces() < kMostPieces) refuse("the number of pieces must not be negative");
  if (problem_.pawns < kFewestPawns || problem_.pawns > kMaxBoardSize) {
    refuse("the number of pawns must be 0 to {}", kMaxBoardSize);
  }
  check_combination();
  if (!problem_.pieces && problem_.goal == Goal::kPeace) {
    problem_.pieces = is_cube() ? n() * n() : n() + std::max(problem_.pawns, 0);
  }
}

void Puzzle::check_combination() const {
  const bool is_flat_queen = piece_.is_queen() && problem_.shape == Shape::kFlat;
  if (is_cube() && !piece_.is_queen()) refuse("the cube takes only queens, not {}", plural());
  if (problem_.pawns != 0 && !is_flat_queen) {
    refuse("pawns go only with queens on a flat board, not with another piece, a torus or a cube");
  }
  if (problem_.pawns == kFewestPawns && problem_.pieces == kMostPieces) {
    refuse("the most pieces and the fewest pawns cannot both be sought");
  }
  if (problem_.goal != Goal::kPeace && (!is_flat_queen || problem_.pawns != 0 || has_conditions() ||
                                        problem_.pieces == kMostPieces)) {
    refuse("domination takes only queens on a plain flat board");
  }
}

Family Puzzle::family() const {
  if (problem_.goal != Goal::kPeace) return Family::kDomination;
  if (problem_.pawns != 0) return Family::kPawns;
  return !is_cube() && piece_.has(kStraight) && pieces() == n() ? Family::kRows : Family::kGraph;
}

// Rooks are left to the search of graphs, which need not visit their solutions.
bool Puzzle::is_rectangle() const {
  if (family() != Family::kGraph || problem_.shape != Shape::kFlat || n() > kernels::kMaxWidth) {
    return false;
  }
  if (!piece_.has(kStraight) || piece_.moves().size() == 1 || pieces() < 1 || pieces() > n()) {
    return false;
  }
  const auto below = std::ranges::lower_bound(problem_.blocked, Square{pieces(), 0});
  return problem_.blocked.end() - below == (n() - pieces()) * std::ptrdiff_t{n()};
}

Puzzle Puzzle::with(int pieces, int pawns) const {
  Puzzle settled = *this;
  settled.problem_.pieces = pieces;
  settled.problem_.pawns = pawns;
  return settled;
}

RowBoard Puzzle::row_board() const {
  kernels::Reach reach = kernels::queen_reach();
  if (!piece_.is_queen() || problem_.shape != Shape::kFlat) {
    reach = {};
    for (int gap = 1; gap < n(); ++gap) {
      for (int side = 1; side < n(); ++side) {
        if (rules_.attacks({0, 0}, {gap, side})) reach[gap].right |= bit_at(side);
        if (rules_.attacks({0, side}, {gap, 0})) reach[gap].left |= bit_at(side);
      }
    }
  }
  RowBoard board(n(), reach);
  if (is_rectangle()) board.cut_to(pieces());
  for (const Square square : problem_.blocked) board.block(square);
  for (const Square square : problem_.placed) board.require(square);
  return board;
}

Board Puzzle::board_of(std::vector<Square> pieces) const {
  Board board = make_board(n(), std::move(pieces), is_cube());
  board.blocked = problem_.blocked;
  board.letter = piece_.is_queen() ? 'Q' : piece_letter(problem_.piece);
  return board;
}

std::string Puzzle::plural() const {
  const std::string& name = problem_.piece;
  if (name.find(':') != std::string::npos) return "pieces";
  return name + (name.ends_with('s') ? "es" : "s");
}

Problem rectangle(int rows, int columns) {
  return public_call([&] {
    for (const int side : {rows, columns}) {
      if (side < 0 || side > kernels::kMaxWidth) {
        refuse("a rectangle's sides must be 0 to {}, not {}", kernels::kMaxWidth, side);
      }
    }
    Problem problem{.n = std::max(rows, columns), .pieces = rows};
    for (int row = 0; row < problem.n; ++row) {
      for (int column = row < rows ? columns : 0; column < problem.n; ++column) {
        problem.blocked.push_back({row, column});
      }
    }
    return problem;
  });
}

std::vector<Square> long_diagonals(int n) {
  return public_call([&] {
    check_size(n);
    std::vector<Square> squares;
    for (int row = 0; row < n; ++row) {
      squares.insert(squares.end(), {{row, row}, {row, n - 1 - row}});
    }
    sort_distinct(squares);
    return squares;
  });
}

std::vector<Symmetry> group_for(const Puzzle& puzzle, bool unique) {
  if (!unique) return {kIdentity};
  if (puzzle.problem().shape != Shape::kFlat) {
    refuse("unique solutions are for flat boards, not for a torus or a cube");
  }
  return symmetries_of(puzzle.problem());
}

void check_width(const Puzzle& puzzle, int limit, std::string_view what) {
  if (puzzle.n() > limit) refuse("N must be 0 to {} for {}, not {}", limit, what, puzzle.n());
}

}  // namespace nqueens
