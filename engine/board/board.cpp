#include "nqueens/board.hpp"

#include <algorithm>

#include "engine/base/fail.hpp"
#include "engine/board/frozen/symmetry.hpp"
#include "engine/board/names.hpp"

namespace nqueens {

Board make_board(int n, std::vector<Square> pieces, bool is_cube) {
  return public_call([&] {
    check_size(n);
    check_squares(pieces, n, is_cube);
    if (!std::ranges::is_sorted(pieces)) std::ranges::sort(pieces);
    Board board{.n = n, .is_cube = is_cube};
    const bool is_one_per_row =
        !is_cube && std::cmp_equal(pieces.size(), n) &&
        std::ranges::adjacent_find(pieces, {}, &Square::row) == pieces.end();
    if (is_one_per_row) {
      board.columns.reserve(n);
      for (const Square piece : pieces) board.columns.push_back(piece.column);
    } else {
      board.scattered = std::move(pieces);
    }
    return board;
  });
}

std::vector<Square> pieces(const Board& board) {
  return public_call([&] {
    std::vector<Square> squares = board.scattered;
    squares.reserve(board.piece_count());
    for (int row = 0; const int column : board.columns) squares.push_back({row++, column});
    if (!std::ranges::is_sorted(squares)) std::ranges::sort(squares);
    return squares;
  });
}

std::vector<Board> images(const Board& board) {
  return public_call([&] {
    if (board.is_cube) refuse("only flat boards have images");
    std::vector<Board> distinct;
    for (const Symmetry symmetry : kSymmetries) {
      Board image = make_board(board.n, images(pieces(board), symmetry, board.n));
      image.pawns = images(board.pawns, symmetry, board.n);
      image.blocked = images(board.blocked, symmetry, board.n);
      image.letter = board.letter;
      if (std::ranges::find(distinct, image) == distinct.end()) {
        distinct.push_back(std::move(image));
      }
    }
    return distinct;
  });
}

}  // namespace nqueens
