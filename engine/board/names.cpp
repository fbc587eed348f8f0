#include "engine/board/names.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/fail.hpp"

namespace nqueens {

std::string file_name(int column) {
  std::string name;
  for (int rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('a' + (rest - 1) % 26));
  }
  return name;
}

std::string square_name(Square square, int n) {
  return public_call([&] { return file_name(square.column) + std::to_string(n - square.row); });
}

std::string describe(Square square, int n, bool is_cube) {
  if (is_cube) return fmt::format("{},{},{}", square.row + 1, square.column + 1, square.layer + 1);
  return fmt::format("{} (row {}, column {})", square_name(square, n), square.row + 1,
                     square.column + 1);
}

void check_size(int n) {
  if (n < 0 || n > kMaxBoardSize) refuse("N must be 0 to {}, not {}", kMaxBoardSize, n);
}

void check_base(int base) {
  if (base != 0 && base != 1) refuse("the base must be 0 or 1, not {}", base);
}

void check_squares(std::span<const Square> squares, int n, bool is_cube) {
  const auto within = [](int value, int size) { return value >= 0 && value < size; };
  for (const Square square : squares) {
    if (!within(square.row, n) || !within(square.column, n) ||
        !within(square.layer, is_cube ? n : 1)) {
      refuse("row {}, column {}{} is off the board of size {}", square.row + 1LL,
             square.column + 1LL,
             square.layer == 0 ? "" : fmt::format(", layer {}", square.layer + 1LL), n);
    }
  }
}

void check_board(const Board& board) {
  check_size(board.n);
  if (!board.columns.empty() && (!board.is_one_per_row() || !board.scattered.empty())) {
    refuse("a board's `columns` must be empty, or hold all its pieces, one for each row");
  }
  unsigned widest = 0;
  for (const int column : board.columns) widest = std::max(widest, static_cast<unsigned>(column));
  if (std::cmp_greater_equal(widest, board.n)) check_squares(pieces(board), board.n, board.is_cube);
  for (const auto* squares : {&board.scattered, &board.pawns, &board.blocked}) {
    if (!squares->empty()) check_squares(*squares, board.n, board.is_cube);
  }
}

}  // namespace nqueens
