// The symmetry of method `tree`. The central rows and the same central columns form a cross that
// every symmetry of the board maps onto itself. One placement on the cross therefore stands for its
// whole orbit, and no test is needed at the leaves.
#pragma once

#include <vector>

#include "engine/board/row_board.hpp"

namespace nqueens {

struct Prefix {
  std::vector<Square> pieces;
  int weight = 1;  ///< The size of its orbit.
};

/// The least placement of each orbit on a cross of `width` lines, which has the parity of the
/// board.
std::vector<Prefix> cross_prefixes(const RowBoard& board, int width);

}  // namespace nqueens
