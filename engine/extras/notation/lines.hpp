// What a single line looks like, for the lines that are not simply data.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace nqueens::notation {

/// These take a line that is trimmed and not empty.
bool is_comment(std::string_view line);

/// Such as +---+---+.
bool is_rule(std::string_view line);

/// Such as "n = 8" or "Size: 8".
std::optional<int> stated_size(std::string_view line);

/// Whether it opens JSON or the like, rather than a plain list or a row of cells in brackets.
bool opens_structure(std::string_view line);

/// The line without its number in a list, as in "1) 2 4 1 3".
std::string_view without_list_number(std::string_view line);

/// Refuses the label of a list, if it says that the squares are not those of queens.
void check_label(std::string_view line);

/// The data that may be left once a label, a comment or a full stop is taken off.
std::vector<std::string_view> data_within(std::string_view line);

/// Refuses a spreadsheet's error, such as #N/A, which would otherwise pass for a comment.
void check_no_error_cell(std::string_view line);

/// Refuses a line that no reader took, if it looks more like a broken board than like a title.
void check_is_prose(std::string_view line);

/// Whether numbers could be the coordinates of a grid's columns.
bool counts_up(const std::vector<int>& numbers);

/// Whether a line of these numbers could be a row of a 0/1 matrix, perhaps with coordinates.
bool could_be_matrix_row(std::string_view line, const std::vector<int>& numbers);

}  // namespace nqueens::notation
