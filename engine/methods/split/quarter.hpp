// A quarter of the board: the squares of some rows of one parity, on the columns of one parity. A
// colour is two quarters. Masks of rows and columns are indexed by half the row or column.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/core/board/row_board.hpp"
#include "kernels/join/join.hpp"

namespace nqueens::split {

inline constexpr int kMaxHalfWidth = kernels::kMaxWidth / 2;

enum Colour : u8 { kDark, kLight };

constexpr Colour other(Colour colour) { return colour == kDark ? kLight : kDark; }

/// A placement's mask has a bit for each diagonal of its colour, and then for each antidiagonal.
/// One colour has at most `n` each way. This is how many bits that is, in whole bytes.
constexpr std::size_t mask_bits(int n) { return round_up(std::max(2 * n, 1), 8); }

/// The columns that a path gives to some of its rows, four bits each.
constexpr u32 path_columns(u64 path, int first_row, int rows) {
  return static_cast<u32>(path >> 4 * first_row) & low_bits(4 * rows);
}

/// A *placement* on a quarter is non-attacking queens, one on each of its rows.
class Quarter {
 public:
  using Row = kernels::ProbeRow;

  Quarter() = default;
  Quarter(const RowBoard& board, int row_parity, u32 rows, int column_parity);

  /// From the middle of the board outwards.
  [[nodiscard]] std::span<const Row> rows() const { return std::span(rows_).first(size_); }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int width() const { return width_; }

  /// How many of the board's rows of this parity come after one of `rows()`, in the same order.
  [[nodiscard]] int rows_beyond(int row) const { return rows_beyond_[row]; }

  /// The same quarter with only one square open in one row.
  [[nodiscard]] Quarter with_queen(int row, int column) const;

  /// About how many placements there are. It guides choices of speed, nothing else.
  [[nodiscard]] double expected_placements() const;

  /// Calls `visit` with the mask of each placement on these columns, by plain backtracking.
  void for_each_on(u32 columns, const Poll& poll, const std::function<void(u64)>& visit) const;

 private:
  std::array<Row, kMaxHalfWidth> rows_{};
  std::array<u8, kMaxHalfWidth> rows_beyond_{};
  int size_ = 0;
  int width_ = 0;
};

/// How many rows, or columns, of an `n`-wide board have this parity.
constexpr int half_width(int n, int parity) { return (n + 1 - parity) / 2; }

/// The bits of one parity in a mask, moved together.
constexpr u32 half_mask(u32 mask, int parity) {
  u32 bits = mask >> parity & 0x55555555;
  bits = (bits | bits >> 1) & 0x33333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff;
  return (bits | bits >> 8) & 0xffff;
}

/// About how many placements an open quarter has.
double expected_placements(int rows, int width);

}  // namespace nqueens::split
