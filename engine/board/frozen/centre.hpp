// The order in which the searches take rows.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace nqueens {

/// Twice the distance of a row or column from the middle of the board.
constexpr int off_centre(int line, int n) {
  return 2 * line < n ? n - 1 - 2 * line : 2 * line - n + 1;
}

/// All `n` rows, from the middle outwards.
inline std::vector<int> central_first(int n) {
  std::vector<int> rows(n);
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, {}, [n](int row) { return std::pair(off_centre(row, n), row); });
  return rows;
}

}  // namespace nqueens
