// What the lines below begin with, for a line that cannot be told by itself.
#pragma once

#include <string_view>

#include "nqueens/notation.hpp"

namespace nqueens::notation {

/// Looks past blank lines, rules, coordinates and titles.
bool starts_with_grid(std::string_view text, const ReadOptions& options);

/// Looks past blank lines and opening brackets.
bool starts_with_number(std::string_view text);

bool starts_with_blank_line(std::string_view text);

/// The lines that hold nothing but a number each.
struct NumberLines {
  std::size_t count = 0;

  /// They can only be the columns of one board. By itself, 123 would be a board, and 1000 a row.
  bool are_one_board = false;
};

NumberLines leading_number_lines(std::string_view text);

}  // namespace nqueens::notation
