#include "engine/methods/split/quarter.hpp"

#include <algorithm>
#include <cmath>

namespace nqueens::split {

Quarter::Quarter(const RowBoard& board, int row_parity, u32 rows, int column_parity)
    : width_(half_width(board.n(), column_parity)) {
  const int n = board.n();
  int beyond = half_width(n, row_parity);
  for (const int row : central_first(n)) {
    if (row % 2 != row_parity) continue;
    --beyond;
    if (!has_bit(rows, row / 2)) continue;
    rows_beyond_[size_] = static_cast<u8>(beyond);
    rows_[size_++] = {.open = half_mask(board.open(row), column_parity),
                      .diagonal = (row + column_parity) / 2,
                      .antidiagonal = n + (n - 1 - row + column_parity) / 2};
  }
}

Quarter Quarter::with_queen(int row, int column) const {
  Quarter narrowed = *this;
  narrowed.rows_[row].open &= bit_at(column);
  return narrowed;
}

void Quarter::for_each_on(u32 columns, const Poll& poll,
                          const std::function<void(u64)>& visit) const {
  constexpr int kRowsBetweenPolls = 5;
  const auto place = [&](const auto& self, int row, u32 free, u64 mask) -> void {
    if (size_ - row == kRowsBetweenPolls) poll();
    if (row == size_) {
      visit(mask);
      return;
    }
    for (u32 open = rows_[row].open & free; open != 0; open &= open - 1) {
      const u64 queen = rows_[row].mask(std::countr_zero(open));
      if ((mask & queen) == 0) self(self, row + 1, free ^ lowest_bit(open), mask | queen);
    }
  };
  place(place, 0, columns, 0);
}

double Quarter::expected_placements() const {
  double placements = split::expected_placements(size_, width_);
  for (const Row& row : rows()) placements *= std::popcount(row.open) / std::max<double>(1, width_);
  return placements;
}

// Two queens on different rows and columns share a diagonal about 1.5 times in `width`.
double expected_placements(int rows, int width) {
  const double peaceful = 1 - 1.5 / std::max(width, 2);
  double placements = 1;
  double chance = 1;
  for (int row = 0; row < rows; ++row, chance *= peaceful) placements *= (width - row) * chance;
  return std::max(placements, 0.0);
}

}  // namespace nqueens::split
