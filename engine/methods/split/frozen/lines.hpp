// Colours, and sets of lines. A line is a row or a column, and its parity is that of its number.
//
// The split method mostly deals with the lines of one parity at a time. A set of those is a half
// mask, in which bit i stands for line 2i + parity.
#pragma once

#include <vector>

#include "engine/board/row_board.hpp"

namespace nqueens::split {

/// A square is dark if its row and its column have the same parity.
enum Colour : u8 { kDark, kLight };

constexpr Colour other(Colour colour) { return colour == kDark ? kLight : kDark; }

constexpr Colour colour_of(Square square) {
  return (square.row + square.column) % 2 == 0 ? kDark : kLight;
}

/// The parity of the columns on which rows of this parity have squares of this colour.
constexpr int column_parity(int row_parity, Colour colour) { return row_parity ^ colour; }

inline constexpr int kMaxHalfWidth = kernels::kMaxWidth / 2;

/// How many rows, or columns, of an `n`-wide board have this parity.
constexpr int half_width(int n, int parity) { return (n + 1 - parity) / 2; }

/// The lines of one parity in a mask of all lines.
constexpr u32 half_mask(u32 mask, int parity) {
  u32 bits = mask >> parity & 0x55555555;
  bits = (bits | bits >> 1) & 0x33333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff;
  return (bits | bits >> 8) & 0xffff;
}

/// The inverse of `half_mask`.
constexpr u32 full_mask(u32 half, int parity) {
  u32 bits = (half | half << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return ((bits | bits << 1) & 0x55555555) << parity;
}

/// The image of some lines of one parity in the mirror of the board less its edge line of that
/// parity. The edge line stays where it is.
constexpr u32 edge_mirrored(u32 set, int width, int parity) {
  const u32 flipped = reversed(set, width);
  const int left = parity == 0 ? 1 : width - 1;
  return (flipped << left | flipped >> (width - left)) & low_bits(width);
}

/// The sets of rows, or of columns, of one parity that could be the dark ones: each line in the set
/// has an open dark square, and each other line has an open light square. They have `size` lines.
std::vector<u32> possible_rows(const RowBoard& board, int parity, int size);
std::vector<u32> possible_columns(const RowBoard& board, int parity, int size);

/// Renumbers the lines of one parity, so that the most central is the highest bit. Of two sets, the
/// one with the greater image has the more central line where they differ.
class Centrality {
 public:
  Centrality(int n, int parity);
  [[nodiscard]] u32 of(u32 set) const { return images_[set]; }

 private:
  std::vector<u16> images_;
};

}  // namespace nqueens::split
