#pragma once

#include "engine/board/puzzle.hpp"

namespace nqueens {

/// Rough figures of a board, good enough to rank the methods.
struct Outlook {
  int rows = 0;  ///< Those with a choice of squares.
  double solutions = 1;
  double sets_of_rows = 1;  ///< Those that the dark queens could take. Columns have about as many.
};

Outlook outlook_of(const RowBoard& board);

/// Whether a puzzle of Family::kRows is too wide, or too tightly blocked, for the frontier kernel.
/// Tightly means many rows, and an outlook of under `few_solutions`. The default suits a listing.
bool needs_search(const Puzzle& puzzle, double few_solutions = 1e5);

}  // namespace nqueens
