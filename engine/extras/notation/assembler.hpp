// Puts together the boards that take several lines: grids, columns of numbers or of squares, and
// cubes, which are drawn as one grid for each layer.
#pragma once

#include <functional>
#include <vector>

#include "engine/extras/notation/grid.hpp"

namespace nqueens::notation {

/// Each part comes with its line, for messages. A part of one kind ends the boards of other kinds.
class Assembler {
 public:
  /// It refers to `options`, whose size a line of the text may yet state.
  explicit Assembler(const ReadOptions& options) : options_(options) {}

  [[nodiscard]] bool is_in_grid() const { return grid_.has_rows(); }
  [[nodiscard]] bool is_in_numbers() const { return !numbers_.empty(); }
  [[nodiscard]] bool is_in_squares() const { return !squares_.empty(); }
  [[nodiscard]] bool is_in_cube() const { return !layers_.empty(); }

  /// Whether a grid has been seen since the last board that came whole.
  [[nodiscard]] bool follows_grid() const { return follows_grid_; }

  void add_board(Board board, std::size_t line);
  void add_row(GridRow row);
  void add_number(int number, std::size_t line);
  void add_square(NamedSquare square, std::size_t line);

  /// At a gap, such as a blank line or a title, which a grid may go on after.
  void end_grid_if_square();
  void end_grid();
  void end_squares();
  void end_all();

  /// Gives the finished boards to `visit`, and returns how many there were.
  std::size_t hand_over(const std::function<void(Board)>& visit);

 private:
  void end_numbers();
  void keep_grid(Board board, std::size_t line);
  void keep(Board board, std::size_t line);

  const ReadOptions& options_;
  GridReader grid_;
  bool follows_grid_ = false;
  std::vector<Board> layers_;
  std::vector<int> numbers_;
  std::size_t numbers_line_ = 0;
  std::vector<NamedSquare> squares_;
  std::size_t squares_line_ = 0;
  std::vector<Board> finished_;
};

}  // namespace nqueens::notation
