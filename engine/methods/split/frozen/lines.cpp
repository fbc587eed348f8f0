#include "engine/methods/split/frozen/lines.hpp"

#include <array>

namespace nqueens::split {
namespace {

/// `open` has, for each colour, the lines with an open square of that colour.
std::vector<u32> possible_sets(std::array<u32, 2> open, int width, int size) {
  std::vector<u32> sets;
  const u32 all = low_bits(width);
  if ((open[kDark] | open[kLight]) != all) return sets;
  // The lines with no light square are in every set, so only those with both colours vary.
  const u32 forced = all & ~open[kLight];
  const u32 free = open[kDark] & open[kLight];
  u32 chosen = 0;
  do {
    if (std::popcount(forced | chosen) == size) sets.push_back(forced | chosen);
    chosen = (chosen - free) & free;
  } while (chosen != 0);
  return sets;
}

}  // namespace

std::vector<u32> possible_rows(const RowBoard& board, int parity, int size) {
  std::array<u32, 2> open{};
  for (int row = parity; row < board.n(); row += 2) {
    for (const Colour colour : {kDark, kLight}) {
      if (half_mask(board.open(row), column_parity(parity, colour)) != 0) {
        open[colour] |= bit_at(row / 2);
      }
    }
  }
  return possible_sets(open, half_width(board.n(), parity), size);
}

std::vector<u32> possible_columns(const RowBoard& board, int parity, int size) {
  std::array<u32, 2> open{};
  for (int row = 0; row < board.n(); ++row) {
    open[row % 2 == parity ? kDark : kLight] |= half_mask(board.open(row), parity);
  }
  return possible_sets(open, half_width(board.n(), parity), size);
}

Centrality::Centrality(int n, int parity) : images_(bit_at(half_width(n, parity))) {
  int place = half_width(n, parity);
  for (const int line : central_first(n)) {
    if (line % 2 == parity) images_[bit_at(line / 2)] = static_cast<u16>(bit_at(--place));
  }
  for (u32 set = 1; set < images_.size(); ++set) {
    images_[set] = images_[set & (set - 1)] | images_[lowest_bit(set)];
  }
}

}  // namespace nqueens::split
