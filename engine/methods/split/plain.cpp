#include "engine/methods/split/plain.hpp"

#include <algorithm>
#include <set>

namespace nqueens::split {
namespace {

constexpr u32 kEvenLines = 0x55555555;

/// The ways to put a queen on each of the cell's rows and columns, on squares whose row plus column
/// has this parity, with none on the diagonals that are taken.
u64 ways_on(const RowBoard& board, Cell cell, int parity, const Poll& poll, u64 diagonals = 0,
            u64 antidiagonals = 0) {
  if (cell.rows == 0) return 1;
  if (std::popcount(cell.rows) >= 12) poll();
  const int row = std::countr_zero(cell.rows);
  u64 ways = 0;
  for (u32 open = cell.columns & board.open(row) & kEvenLines << (row + parity) % 2; open != 0;
       open &= open - 1) {
    const int column = std::countr_zero(open);
    const u64 diagonal = u64{1} << (row + column);
    const u64 antidiagonal = u64{1} << (row - column + board.n());
    if ((diagonals & diagonal) != 0 || (antidiagonals & antidiagonal) != 0) continue;
    ways += ways_on(board, {cell.rows ^ bit_at(row), cell.columns ^ bit_at(column)}, parity, poll,
                    diagonals | diagonal, antidiagonals | antidiagonal);
  }
  return ways;
}

/// Puts smaller sets of even lines first, and then those with the more central lines.
u64 central_order(u32 lines, int n) {
  u64 order = std::popcount(lines & kEvenLines);
  for (const int line : central_first(n)) {
    if (line % 2 == 0) order = 2 * order + (has_bit(lines, line) ? 0 : 1);
  }
  return order;
}

/// The cell that a symmetry makes of this one. One flip of an even board exchanges the colours.
Cell image_of(Cell cell, Symmetry symmetry, int n) {
  if (symmetry.flips_rows) cell.rows = reversed(cell.rows, n);
  if (symmetry.flips_columns) cell.columns = reversed(cell.columns, n);
  if (symmetry.transposes) std::swap(cell.rows, cell.columns);
  const u32 exchanged =
      n % 2 == 0 && symmetry.flips_rows != symmetry.flips_columns ? low_bits(n) : 0;
  return {cell.rows ^ exchanged, cell.columns ^ exchanged};
}

/// The key of `split/2`: the size of the set of even lines, the size of its family, and the least
/// set in that family. The family is its reversal, its rotations on an open even board, and its
/// complement if that has the same size and `with_complement`.
std::array<u32, 3> family_key(u32 lines, const RowBoard& board, bool with_complement) {
  const int width = (board.n() + 1) / 2;
  u32 set = 0;
  for (int i = 0; i < width; ++i) set |= (lines >> 2 * i & 1) << i;
  std::set<u32> family;
  for (int turn = 0; turn < (board.n() % 2 == 0 && board.is_unrestricted() ? width : 1); ++turn) {
    for (const u32 member : {set, reversed(set, width)}) {
      family.insert(member);
      if (with_complement && 2 * std::popcount(set) == width) {
        family.insert(member ^ low_bits(width));
      }
    }
    set = (set << 1 | set >> (width - 1)) & low_bits(width);
  }
  return {static_cast<u32>(std::popcount(set)), static_cast<u32>(family.size()), *family.begin()};
}

}  // namespace

u32 first_plain_weight(const RowBoard& board, Cell cell) {
  const int n = board.n();
  if (n < 2 || !board.is_unrestricted()) return 3;
  const u64 rows = central_order(cell.rows, n);
  const u64 columns = central_order(cell.columns, n);
  if (n % 2 == 1) {
    u32 weight = 3;
    for (const auto& [less, more] : {std::pair(rows, central_order(reversed(cell.rows, n), n)),
                                     {columns, central_order(reversed(cell.columns, n), n)},
                                     {rows, columns}}) {
      if (less > more) return 0;
      if (less < more) weight *= 2;  // It stands for its image too, which is not counted.
    }
    return weight;
  }
  u32 ties = 0;
  for (const u32 lines : {reversed(cell.rows, n), cell.columns, reversed(cell.columns, n)}) {
    const u64 key = std::min(central_order(lines, n), central_order(lines ^ low_bits(n), n));
    if (key < rows) return 0;
    ties += key == rows ? 1 : 0;
  }
  return 24 / (1 + ties);
}

// A cell counts if no image's even rows have a lower key, and the images that tie share the group's
// weight. The tasks leave out one of two sets of rows that a flip exchanges: on an odd board one
// whose odd rows it moves, and on an even board one that the left-right flip makes its complement.
u32 second_plain_weight(const RowBoard& board, Cell cell) {
  const int n = board.n();
  if (n < 2) return 3;
  const std::vector<Symmetry> group = board.symmetries();
  const bool with_complement = n % 2 == 0 && std::ranges::any_of(group, [](Symmetry symmetry) {
                                 return symmetry.flips_rows != symmetry.flips_columns;
                               });
  const auto own_key = family_key(cell.rows, board, with_complement);
  u32 ties = 0;
  u32 sets_of_rows = 1;
  for (const Symmetry symmetry : group) {
    const Cell image = image_of(cell, symmetry, n);
    const auto key = family_key(image.rows, board, with_complement);
    if (key < own_key) return 0;
    if (key > own_key) continue;
    ++ties;
    const bool is_left_out = n % 2 == 1 ? ((image.rows ^ cell.rows) & ~kEvenLines) != 0
                                        : !symmetry.flips_rows && symmetry.flips_columns;
    if (is_left_out && !symmetry.transposes) sets_of_rows = 2;
  }
  return 3 * static_cast<u32>(group.size()) * sets_of_rows / ties;
}

Count plain_term(const RowBoard& board, Cell cell, u32 weight, const Poll& poll) {
  poll();
  const u64 dark = weight == 0 ? 0 : ways_on(board, cell, 0, poll);
  if (dark == 0) return 0;
  const u32 all = low_bits(board.n());
  return Count{weight} * dark * ways_on(board, {cell.rows ^ all, cell.columns ^ all}, 1, poll);
}

}  // namespace nqueens::split
