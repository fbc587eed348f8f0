// A layer is all the cells with one number of dark queens. It lists the sets of even and of odd
// columns that those queens may use, and a cell is one set of each.
//
// Each set has a key, which a plan's symmetry rule gives it. A task counts only the cells whose
// keys are at least that of its lead.
#pragma once

#include <array>
#include <vector>

#include "engine/methods/split/frozen/lines.hpp"

namespace nqueens::split {

/// The key of a set that the symmetry rule does not compare with the lead.
inline constexpr u32 kAboveEveryLead = ~u32{0};

struct KeyedSet {
  u32 lines = 0;  ///< The dark ones, as a half mask.
  u32 key = 0;
};

/// A mirror that leaves one colour's counts as they are. It maps a set of that colour's target
/// columns to its twin, and reverses the set on the other axis. Only one of two twins is counted.
enum class Twins : u8 {
  kNone,

  /// The left-right mirror of an odd board, which keeps each square's colour.
  kByBoardMirror,

  /// On an open even board, a colour that leaves an edge column empty lies within the other
  /// N - 1 columns, and the mirror of those keeps each square's colour.
  kByEdgeMirror,
};

/// How many dark queens are on the lines of a parity, if `dark_odd_rows` are on odd rows.
///
/// The light queens fill the other even rows from odd columns, and the other odd rows from even
/// columns. That balances only if the dark queens on even rows are as many, or one more for odd n.
constexpr int dark_lines(int n, int dark_odd_rows, int parity) {
  return dark_odd_rows + (parity == 0 ? n % 2 : 0);
}

struct Layer {
  int n = 0;
  int dark_odd_rows = 0;

  /// By parity, in any order. A set's twin and its reversal are there too, with the same key.
  std::array<std::vector<KeyedSet>, 2> columns;
  Twins twins = Twins::kNone;

  /// How many queens a colour has on the rows of one parity.
  [[nodiscard]] int queens(Colour colour, int parity) const {
    const int dark = dark_lines(n, dark_odd_rows, parity);
    return colour == kDark ? dark : half_width(n, parity) - dark;
  }
};

}  // namespace nqueens::split
