// The eight rotations and reflections of a square board.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "nqueens/problem.hpp"

namespace nqueens {

/// Flips first, then the transposition.
struct Symmetry {
  bool flips_rows = false;
  bool flips_columns = false;
  bool transposes = false;

  bool operator==(const Symmetry&) const = default;

  [[nodiscard]] constexpr Square image(Square square, int n) const {
    if (flips_rows) square.row = n - 1 - square.row;
    if (flips_columns) square.column = n - 1 - square.column;
    if (transposes) std::swap(square.row, square.column);
    return square;
  }

  [[nodiscard]] constexpr bool is_reflection() const {
    return (flips_rows != flips_columns) != transposes;
  }
};

inline constexpr Symmetry kIdentity{};
inline constexpr Symmetry kQuarterTurn{.flips_rows = true, .transposes = true};
inline constexpr Symmetry kHalfTurn{.flips_rows = true, .flips_columns = true};
inline constexpr Symmetry kThreeQuarterTurn{.flips_columns = true, .transposes = true};

inline constexpr std::array<Symmetry, 8> kSymmetries{
    kIdentity,
    kQuarterTurn,
    kHalfTurn,
    kThreeQuarterTurn,
    Symmetry{.flips_columns = true},
    Symmetry{.flips_rows = true},
    Symmetry{.transposes = true},
    Symmetry{.flips_rows = true, .flips_columns = true, .transposes = true},
};

/// The images of the squares, sorted.
std::vector<Square> images(std::vector<Square> squares, Symmetry symmetry, int n);

/// Those that map the problem's given pieces, its blocked squares and its piece's moves onto
/// themselves.
std::vector<Symmetry> symmetries_of(const Problem& problem);

/// How many of the group's symmetries leave a placement unchanged. Both lists are sorted. Summed
/// over all solutions, it is the sum in Burnside's lemma.
int fixing_symmetries(const std::vector<Symmetry>& group, int n, const std::vector<Square>& pieces,
                      const std::vector<Square>& pawns = {});

/// Whether no image of a placement comes before it, comparing pawns first.
bool is_least(const std::vector<Symmetry>& group, int n, const std::vector<Square>& pieces,
              const std::vector<Square>& pawns = {});

}  // namespace nqueens
