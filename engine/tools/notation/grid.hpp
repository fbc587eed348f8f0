// Boards drawn square by square, with or without separators, rules and coordinates.
#pragma once

#include "engine/tools/notation/lines.hpp"

namespace nqueens::notation {

struct GridRow {
  /// One sign for each cell: ' ' if it was left empty, and '2' for any number above 1.
  std::string cells;
  std::size_t line = 0;
};

/// A row that might be a comment, a rule or a blank line counts only if it has the grid's width.
inline bool is_sure(const GridRow& row) {
  return row.cells[0] != '#' && !has_only(row.cells, "- ");
}

/// Nothing if the line cannot be a row of any grid.
std::optional<GridRow> read_grid_row(std::string_view line, std::size_t number = 0);

/// Whether a line of these numbers could be a row of a 0/1 matrix, perhaps with coordinates.
bool could_be_matrix_row(std::string_view line, const Numbers& numbers);

/// Looks past gaps, coordinates and titles.
bool starts_with_grid(std::string_view text);

/// The board, if the rows make a square. Rows that `must_end` are refused if they make none,
/// unless they are only comments. If `may_trail`, a delimiter may end each row.
std::optional<Board> grid_board(std::span<const GridRow> rows, bool must_end, bool may_trail);

Board cube_of(const std::vector<Board>& layers);

}  // namespace nqueens::notation
