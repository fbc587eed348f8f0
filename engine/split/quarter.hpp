// A quarter of the board: the squares of some rows of one parity, on the columns of one parity. A
// colour is two quarters. Masks of rows and columns are indexed by half the row or column.
#pragma once

#include <array>
#include <span>

#include "engine/board/row_board.hpp"
#include "kernels/join.hpp"

namespace nqueens::split {

inline constexpr int kMaxHalfWidth = kernels::kMaxWidth / 2;

enum Colour : u8 { kDark, kLight };

constexpr Colour other(Colour colour) { return colour == kDark ? kLight : kDark; }

/// Non-attacking queens, one on each row of a quarter. One colour has at most 32 diagonals each
/// way.
struct Queens {
  u32 columns = 0;
  u32 diagonals = 0;
  u32 antidiagonals = 0;
  u64 path = 0;  ///< Four bits of column for each row, the first row lowest.
};

constexpr u32 path_columns(u64 path, int first_row, int rows) {
  return static_cast<u32>(path >> 4 * first_row) & low_bits(4 * rows);
}

class Quarter {
 public:
  using Row = kernels::ProbeRow;

  Quarter() = default;
  Quarter(const RowBoard& board, int row_parity, u32 rows, int column_parity);

  /// From the middle of the board outwards.
  [[nodiscard]] std::span<const Row> rows() const { return std::span(rows_).first(size_); }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int width() const { return width_; }

  /// The same rows on only these columns.
  [[nodiscard]] Quarter on_columns(u32 columns) const;

  /// About how many placements there are. It guides choices of speed and memory, nothing else.
  [[nodiscard]] double expected_placements() const;

  /// Calls `visit` with each placement. Those with the same first rows come together.
  template <class Visit>
  void for_each(const Poll& poll, Visit visit) const {
    if (size_ == 0) {
      visit(Queens{});
    } else {
      extend(0, Queens{}, poll, visit);
    }
  }

 private:
  [[nodiscard]] u32 open(int depth, const Queens& queens) const {
    const Row& row = rows_[depth];
    return row.open & ~(queens.columns | queens.diagonals >> row.diagonal |
                        queens.antidiagonals >> row.antidiagonal);
  }

  [[nodiscard]] Queens with_lowest(int depth, const Queens& queens, u32 squares) const {
    const u32 queen = lowest_bit(squares);
    return {queens.columns | queen, queens.diagonals | queen << rows_[depth].diagonal,
            queens.antidiagonals | queen << rows_[depth].antidiagonal,
            queens.path | static_cast<u64>(std::countr_zero(queen)) << 4 * depth};
  }

  template <class Visit>
  void extend(int depth, const Queens& queens, const Poll& poll, Visit& visit) const {
    constexpr int kRowsBetweenPolls = 5;
    if (size_ - depth == kRowsBetweenPolls) poll();
    for (u32 squares = open(depth, queens); squares != 0; squares &= squares - 1) {
      const Queens next = with_lowest(depth, queens, squares);
      if (depth + 1 == size_) {
        visit(next);
      } else if (depth + 2 < size_) {
        extend(depth + 1, next, poll, visit);
      } else {
        for (u32 last = open(depth + 1, next); last != 0; last &= last - 1) {
          visit(with_lowest(depth + 1, next, last));
        }
      }
    }
  }

  std::array<Row, kMaxHalfWidth> rows_{};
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
