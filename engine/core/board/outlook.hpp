#pragma once

#include "engine/core/board/puzzle.hpp"

namespace nqueens {

/// Rough figures of a board, good enough to rank the methods.
struct Outlook {
  int rows = 0;  ///< Those with a choice of squares.
  double solutions = 1;
  double split_tasks = 1;
};

Outlook outlook_of(const RowBoard& board);

/// Whether a puzzle of Family::kRows is too wide, or too tightly blocked, for the frontier kernel.
bool needs_search(const Puzzle& puzzle);

}  // namespace nqueens
