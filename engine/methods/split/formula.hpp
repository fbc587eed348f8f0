// The split method's formula with nothing added: no symmetry, no tasks and no joins. It is here to
// be read, and docs/algorithms.md shows it.
#pragma once

#include "kernels/bits.hpp"

namespace nqueens::split {

/// The ways to put peaceful queens on the squares of one colour, so that they take exactly these
/// rows and these columns. Colour 0 is dark.
inline u64 placements(int n, int colour, u32 rows, u32 columns, u64 diagonals = 0,
                      u64 antidiagonals = 0) {
  if (rows == 0) return columns == 0 ? 1 : 0;
  const int row = std::countr_zero(rows);
  u64 ways = 0;
  for (int column = (row + colour) % 2; column < n; column += 2) {
    const u64 diagonal = u64{1} << (row + column);
    const u64 antidiagonal = u64{1} << (row + n - column);
    const bool is_attacked = (diagonals & diagonal) != 0 || (antidiagonals & antidiagonal) != 0;
    if (is_attacked || !has_bit(columns, column)) continue;
    ways += placements(n, colour, rows ^ bit_at(row), columns ^ bit_at(column),
                       diagonals | diagonal, antidiagonals | antidiagonal);
  }
  return ways;
}

/// For each choice of the dark rows and columns, multiplies the dark placements on them by the
/// light placements on all the others.
inline u64 count_by_formula(int n) {
  const u32 all = low_bits(n);
  u64 solutions = 0;
  for (u32 rows = 0; rows <= all; ++rows) {
    for (u32 columns = 0; columns <= all; ++columns) {
      if (std::popcount(rows) != std::popcount(columns)) continue;
      solutions += placements(n, 0, rows, columns) * placements(n, 1, all ^ rows, all ^ columns);
    }
  }
  return solutions;
}

}  // namespace nqueens::split
