// What to solve: a board, a piece, and any conditions.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/export.h"

namespace nqueens {

/// Rows count from the top and columns from the left, both from 0. Only a cube has layers.
struct Square {
  int row = 0;
  int column = 0;
  int layer = 0;

  auto operator<=>(const Square&) const = default;
};

enum class Shape : std::uint8_t { kFlat, kTorus, kCube };

enum class Goal : std::uint8_t {
  kPeace,                  ///< No piece attacks another.
  kDomination,             ///< The fewest queens that occupy or attack every square.
  kIndependentDomination,  ///< The fewest that do so in peace.
};

/// A turn of the board about its centre.
enum class Turn : std::uint8_t { kNone, kHalf, kQuarter };

NQUEENS_API std::string_view to_string(Turn turn);

/// For Problem::pieces: as many as fit.
inline constexpr int kMostPieces = -1;
/// For Problem::pawns: as few as the pieces need.
inline constexpr int kFewestPawns = -1;

/// `Problem{8}` is the classic one.
struct Problem {
  int n = 0;
  std::vector<Square> placed{};   ///< Squares that must hold a piece.
  std::vector<Square> blocked{};  ///< Squares that must stay empty. They do not stop attacks.
  Shape shape = Shape::kFlat;
  std::string piece = "queen";  ///< One of piece_names(), or a sum such as "queen+leaper:1,3".
  std::optional<int> pieces{};  ///< How many to place. By default n + pawns, or n * n in a cube.
  int pawns = 0;                ///< How many pawns to place. They stop attacks along lines.
  Goal goal = Goal::kPeace;

  bool operator==(const Problem&) const = default;
};

/// A piece in each row of a rectangle: the square around it, with its other squares blocked.
NQUEENS_API Problem rectangle(int rows, int columns);

/// The squares of the two diagonals from corner to corner.
NQUEENS_API std::vector<Square> long_diagonals(int n);

NQUEENS_API std::vector<std::string> piece_names();

/// One line of JSON, the same for every spelling of one problem. Squares are [row, column] from 1.
NQUEENS_API std::string to_json(const Problem& problem);

}  // namespace nqueens
