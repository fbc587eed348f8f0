// What the frontier kernels take and give. frontier-inl.hpp has the algorithm.
#pragma once

#include <array>

#include "kernels/bits.hpp"

namespace nqueens::kernels {

inline constexpr int kMaxWidth = 32;

/// What a piece attacks in another row, besides its own column. Bit d is the square d columns away.
struct Sides {
  u32 right = 0;
  u32 left = 0;

  bool operator==(const Sides&) const = default;
};

/// For each number of rows below the piece. Every piece also attacks its own row.
using Reach = std::array<Sides, kMaxWidth>;

constexpr Reach queen_reach() {
  Reach reach{};
  for (int gap = 1; gap < kMaxWidth; ++gap) reach[gap] = {bit_at(gap), bit_at(gap)};
  return reach;
}

constexpr Sides sides_between(const Reach& reach, int own_row, int row) {
  if (row >= own_row) return reach[row - own_row];
  return {reach[own_row - row].left, reach[own_row - row].right};
}

/// Rows that each need one piece, on as many free columns or more. They are searched in the order
/// given.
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
