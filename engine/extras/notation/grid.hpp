// Boards drawn square by square, with or without separators, rules and coordinates.
#pragma once

#include "engine/extras/notation/readers.hpp"

namespace nqueens::notation {

struct GridRow {
  /// A number is itself; any other cell is minus its character, with ' ' for a cell left empty.
  std::vector<int> cells;
  std::size_t line = 0;

  /// It might be a comment, a rule or a blank line. It is a row only if it has the grid's width.
  bool is_doubtful = false;
};

/// Nothing if the line cannot be a row of any grid.
std::optional<GridRow> read_grid_row(std::string_view line, std::size_t number);

Board cube_of(const std::vector<Board>& layers);

/// Whether numbers could be the coordinates of a grid's columns.
bool counts_up(const std::vector<int>& numbers);

/// Whether a line of these numbers could be a row of a 0/1 matrix, perhaps with coordinates.
bool could_be_matrix_row(std::string_view line, const std::vector<int>& numbers);

/// Looks past gaps, coordinates and titles.
bool starts_with_grid(std::string_view text);

/// Gathers rows until they make a square.
class GridReader {
 public:
  [[nodiscard]] bool has_rows() const { return !rows_.empty(); }
  [[nodiscard]] bool has_squares() const {
    return !std::ranges::all_of(rows_, &GridRow::is_doubtful);
  }
  [[nodiscard]] std::size_t first_line() const { return rows_.front().line; }

  void add(GridRow row);

  /// At a gap, such as a blank line: the board, if the rows so far make one.
  std::optional<Board> take_if_square();

  /// Where the grid cannot go on: the board, or nothing if the rows were only comments.
  std::optional<Board> finish();

 private:
  std::vector<GridRow> rows_;
  std::size_t rows_when_tried_ = 0;
};

}  // namespace nqueens::notation
