// What a line looks like. These take a line that is trimmed.
#pragma once

#include "engine/tools/notation/readers.hpp"

namespace nqueens::notation {

constexpr bool is_comment(std::string_view line) {
  return line.starts_with("//") || line.starts_with("/*") || has_any(line.substr(0, 1), "#%$");
}

/// A blank line, a rule such as +---+---+, or a row of empty cells.
constexpr bool is_gap(std::string_view line) { return has_only(line, "+-=|:*~,; \t"); }

/// Removes and returns the next line that is no gap.
std::string_view take_filled_line(std::string_view& text);

/// Removes lines while `take` accepts them. It passes over comments, and over gaps if the first
/// line is one, since the text is then double-spaced.
void take_run(std::string_view& text, const std::function<bool(std::string_view)>& take);

/// Such as "n = 8" or "Size: 8".
std::optional<int> stated_size(std::string_view line);

/// The line without its number in a list, as in "1) 2 4 1 3".
std::string_view without_list_number(std::string_view line);

/// The data that may be left once a label, a comment or a full stop is taken off.
Words data_within(std::string_view line);

/// Whether the line, or the comment, says that the squares under it hold no queens.
bool is_caption(std::string_view line);

/// Refuses a spreadsheet's error, such as #N/A, which would otherwise pass for a comment.
void check_no_error_cell(std::string_view line);

/// Whether a label says that its squares are blocked, or hold pawns.
bool names_no_queens(std::string_view label);
void check_label(std::string_view label);

/// Why the line may not pass for a title: it shows numbers, squares or cells. Empty if it may.
std::string fault_of(std::string_view line);
inline bool looks_like_data(std::string_view line) { return !fault_of(line).empty(); }

/// Refuses a line that no reader took, if it looks like data.
void check_is_prose(std::string_view line);

}  // namespace nqueens::notation
