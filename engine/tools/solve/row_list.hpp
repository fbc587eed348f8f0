// Lists the solutions of a RowBoard in lexicographic order, on all threads.
#pragma once

#include <functional>
#include <span>

#include "engine/board/row_board.hpp"
#include "engine/run/session.hpp"

namespace nqueens {

/// Gives `visit` the columns of each solution that is least under `group`, until it returns false.
/// The kernel completes `kernel_rows` rows at a time, which bounds the solutions held.
void list_rows(const RowBoard& board, int kernel_rows, const std::vector<Symmetry>& group,
               Session& session, const std::function<bool(std::span<const u8>)>& visit);

}  // namespace nqueens
