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

}  // namespace nqueens::notation
