#include "engine/extras/notation/assembler.hpp"

#include <utility>

namespace nqueens::notation {
namespace {

Board cube_of(const std::vector<Board>& layers) {
  Contents contents;
  for (int layer = 0; const Board& flat : layers) {
    for (const Square piece : pieces(flat)) contents.add('Q', {piece.row, piece.column, layer});
    for (const Square square : flat.blocked) contents.add('#', {square.row, square.column, layer});
    ++layer;
  }
  return std::move(contents).board(layers.front().n, true);
}

}  // namespace

void Assembler::add_board(Board board, std::size_t line) {
  const bool has_heading_of_one = numbers_.size() == 1 && numbers_[0] == 1 && board.n > 1;
  if (has_heading_of_one) numbers_.clear();
  end_all();
  follows_grid_ = false;
  keep(std::move(board), line);
}

void Assembler::add_row(GridRow row) {
  if (!row.is_doubtful) {
    follows_grid_ = true;
    end_numbers();
    end_squares();
  }
  grid_.add(std::move(row));
}

void Assembler::add_number(int number, std::size_t line) {
  if (numbers_.empty()) numbers_line_ = line;
  numbers_.push_back(number);
}

void Assembler::add_square(NamedSquare square, std::size_t line) {
  if (squares_.empty()) squares_line_ = line;
  squares_.push_back(square);
}

void Assembler::end_grid_if_square() {
  if (!is_in_grid()) return;
  const std::size_t line = grid_.first_line();
  if (auto board = grid_.take_if_square()) keep_grid(std::move(*board), line);
}

void Assembler::end_grid() {
  if (!is_in_grid()) return;
  const std::size_t line = grid_.first_line();
  if (auto board = grid_.finish()) keep_grid(std::move(*board), line);
}

void Assembler::end_numbers() {
  if (!is_in_numbers()) return;
  std::vector<int> columns = std::exchange(numbers_, {});
  const bool is_heading = columns.size() == 1 && columns[0] > 1;
  if (is_heading) return;
  at_line(numbers_line_,
          [&] { keep(permutation_board(std::move(columns), options_), numbers_line_); });
}

void Assembler::end_squares() {
  if (!is_in_squares()) return;
  at_line(squares_line_,
          [&] { keep(named_squares_board(std::exchange(squares_, {}), options_), squares_line_); });
}

void Assembler::end_all() {
  end_grid();
  end_numbers();
  end_squares();
}

std::size_t Assembler::hand_over(const std::function<void(Board)>& visit) {
  const std::size_t count = finished_.size();
  for (Board& board : finished_) visit(std::move(board));
  finished_.clear();
  return count;
}

void Assembler::keep_grid(Board board, std::size_t line) {
  if (!options_.is_cube) {
    keep(std::move(board), line);
    return;
  }
  if (is_in_cube() && layers_[0].n != board.n) throw LineError(line, "this layer has another size");
  layers_.push_back(std::move(board));
  if (std::ssize(layers_) == layers_[0].n) keep(cube_of(std::exchange(layers_, {})), line);
}

void Assembler::keep(Board board, std::size_t line) {
  if (options_.size && board.n != *options_.size) {
    throw LineError(line, fmt::format("this board's size is {}, not {}", board.n, *options_.size));
  }
  finished_.push_back(std::move(board));
}

}  // namespace nqueens::notation
