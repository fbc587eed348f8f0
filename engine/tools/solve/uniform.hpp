// Exactly uniform samples of solutions. docs/algorithms.md has the argument.
#pragma once

#include "engine/board/row_board.hpp"
#include "engine/run/session.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

/// Each is the column of each row. The board has that many `solutions`, at least one, and up to 20
/// rows.
std::vector<std::vector<int>> uniform_sample(const RowBoard& board, Count solutions, u64 size,
                                             u64 seed, Session& session);

}  // namespace nqueens
