// The names of squares, and the checks that they are on the board.
#pragma once

#include <span>
#include <string>

#include "nqueens/board.hpp"

namespace nqueens {

/// "a" to "z", then "aa".
std::string file_name(int column);

/// For messages: "b4 (row 5, column 2)", or "2,5,1" in a cube.
std::string describe(Square square, int n, bool is_cube = false);

void check_size(int n);

/// The number of the first row and column.
void check_base(int base);
void check_squares(std::span<const Square> squares, int n, bool is_cube);

/// Refuses a board that does not keep the rules of its type.
void check_board(const Board& board);

}  // namespace nqueens
