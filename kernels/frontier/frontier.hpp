// What the frontier kernels take and give. frontier-inl.hpp has the algorithm.
#pragma once

#include <array>

#include "kernels/bits.hpp"

namespace nqueens::kernels {

inline constexpr int kMaxWidth = 32;

/// reach[g] has bit d when a piece attacks the squares g rows away and d columns to either side.
/// Every piece also attacks its own row and column.
using Reach = std::array<u32, kMaxWidth>;

constexpr Reach queen_reach() {
  Reach reach{};
  for (int gap = 1; gap < kMaxWidth; ++gap) reach[gap] = bit_at(gap);
  return reach;
}

/// Rows that each need one piece, on as many free columns. They are searched in the order given.
struct OpenRows {
  int count = 0;
  std::array<int, kMaxWidth> row{};      ///< Where each is on the board.
  std::array<u32, kMaxWidth> allowed{};  ///< Its open squares, all within `free_columns`.
  u32 free_columns = 0;
  Reach reach = queen_reach();
};

/// A listed solution is one number: five bits of column for each open row, with the board's
/// topmost row highest. Numeric order is therefore lexicographic order.
inline constexpr int kColumnBits = 5;
inline constexpr int kMaxListedRows = 12;

/// The state of plain row-by-row backtracking, as attacks on the next row.
struct PlainNode {
  u32 columns = 0;
  u32 diagonals = 0;
  u32 antidiagonals = 0;
};

/// Element d counts the legal ways to fill the next d + 1 rows.
using NodesByDepth = std::array<u64, kMaxWidth>;

}  // namespace nqueens::kernels
