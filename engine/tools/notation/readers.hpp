// One reader for each notation. Each gives nothing for text of another kind, and refuses text that
// is of its kind but broken.
#pragma once

#include <span>

#include "engine/tools/notation/text.hpp"

namespace nqueens::notation {

using Numbers = std::vector<int>;

struct Mark {
  char letter = 'Q';  ///< That of a piece, as a capital, or '#' for a blocked square.
  Square square;
};
using Marks = std::vector<Mark>;

Board marked_board(int n, const Marks& marks, bool is_cube = false);

/// The whole numbers of a line. None if it has anything but those and separators.
Numbers numbers_in(std::string_view line);

/// How many numbers a group has, where gaps are of two kinds, as in "1,2 2,4". If the gaps are
/// alike there is one group, and if they follow no pattern the result is 0.
std::size_t group_width(std::string_view line, const Numbers& numbers);

/// Whether the numbers differ, and run from 0 or 1 with none left out.
bool is_permutation(std::span<const int> numbers);

/// Whether numbers could be the coordinates of a grid's columns.
bool counts_up(const Numbers& numbers);

/// A line of numbers as a permutation or, if they come in pairs or triples, as coordinates.
Board list_board(std::string_view line, Numbers numbers, const ReadOptions& options);

/// The columns of each row. A 0 among them means that they count from 0.
Board permutation_board(Numbers columns, const ReadOptions& options);

/// Each `width` numbers are a row, a column and, in a cube, a layer.
Board coordinates_board(const Numbers& numbers, std::size_t width, const ReadOptions& options);

/// The chess squares of a line, with ranks for rows. Those that show no piece get `letter`.
Marks named_squares(std::string_view line, const ReadOptions& options, char letter = 'Q');
Board named_squares_board(Marks marks, const ReadOptions& options);

std::optional<Board> read_fen(std::string_view line);

/// A whole text in one of CSPLib's three forms.
std::optional<Board> read_csplib(std::string_view text);

/// JSON, a list as programs print it, or facts such as queen(1,2). It may go on `below`.
std::vector<Board> take_value(std::string_view line, std::string_view& below,
                              const ReadOptions& options);

/// If `line` is a header, the rows under it, line for line, with only the cells that hold boards.
std::optional<std::string> take_table(std::string_view line, std::string_view& below,
                                      std::size_t number);

/// The numbers of a board that has one on each line.
Numbers take_column(std::string_view line, std::string_view& below);

/// Refuses lines of numbers that may be a header, coordinates, or boards with an index.
void check_needs_no_header(std::string_view line, const Numbers& top, std::string_view below,
                           bool has_size);

}  // namespace nqueens::notation
