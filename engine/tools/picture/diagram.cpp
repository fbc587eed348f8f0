// Lays boards out as diagrams, and draws those for a terminal.
#include <fmt/format.h>

#include "engine/base/fail.hpp"
#include "engine/board/names.hpp"
#include "engine/tools/picture/picture.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::picture {
namespace {

/// Numbers in the terminal's palette of 256 colours.
std::string colours_of(Cell cell, bool is_dark) {
  int background = is_dark ? 180 : 230;
  int ink = cell.sign == '.' ? 137 : 16;
  if (cell.tint == Tint::kGreen) background = 77;
  if (cell.tint == Tint::kRed) {
    background = is_dark ? 174 : 217;
    ink = 124;
  }
  return fmt::format("\x1b[0;{}48;5;{};38;5;{}m", ink == 16 ? "1;" : "", background, ink);
}

/// The pair that `verify` would name.
std::optional<Attack> attack_on(const Board& board, const std::string& piece) {
  const Rules rules(board.n, board.is_cube ? Shape::kCube : Shape::kFlat,
                    Piece(piece.empty() ? piece_of_letter(board.letter) : piece));
  return board.is_one_per_row() && board.pawns.empty()
             ? find_attack(rules, board.columns)
             : find_attack(rules, pieces(board), board.pawns);
}

}  // namespace

std::vector<Diagram> diagrams_of(const Board& board, const WriteOptions& options) {
  constexpr int kWidestCube = 100;
  if (const int limit = board.is_cube ? kWidestCube : kMaxGridSize; board.n > limit) {
    refuse("a board is drawn square by square only up to size {}, not {}", limit, board.n);
  }
  std::vector<Diagram> diagrams(board.is_cube ? board.n : 1, Diagram{board.n});
  for (int layer = 0; board.is_cube && layer < board.n; ++layer) {
    diagrams[layer].caption = fmt::format("layer {}", layer + 1);
  }
  const auto draw = [&](const std::vector<Square>& squares, char sign) {
    for (const Square square : squares) diagrams[square.layer].at(square).sign = sign;
  };
  draw(board.blocked, '#');
  draw(board.pawns, 'P');
  draw(pieces(board), board.letter);
  if (const auto attack = options.marks_attack ? attack_on(board, options.piece) : std::nullopt) {
    const auto [from, to] = *attack;
    for (const Square square : {from, to}) diagrams[square.layer].at(square).tint = Tint::kRed;
    if (from.layer == to.layer) diagrams[from.layer].attack = attack;
  }
  return diagrams;
}

std::string as_text(const Diagram& diagram, bool colour) {
  const int n = diagram.n;
  std::string text = diagram.caption.empty() ? "" : diagram.caption + "\n";
  if (n == 0) return text;
  const std::size_t rank_width = std::to_string(n).size();
  const std::size_t file_width = file_name(n - 1).size() + 1;
  const std::string_view pad = colour ? " " : "";
  const auto add_aligned = [&](const std::string& label, std::size_t width) {
    text.append(width - label.size(), ' ').append(label);
  };
  for (int row = 0; row < n; ++row) {
    add_aligned(std::to_string(n - row), rank_width);
    text += pad;
    for (int column = 0; column < n; ++column) {
      const Cell cell = diagram.at({row, column});
      if (colour) text += colours_of(cell, (n - row + column) % 2 == 1);
      text.append(file_width - 1, ' ').append(1, cell.sign).append(pad);
    }
    text += colour ? "\x1b[0m\n" : "\n";
  }
  text.append(rank_width, ' ');
  for (int column = 0; column < n; ++column) {
    text += pad;
    add_aligned(file_name(column), file_width);
  }
  return text + "\n";
}

}  // namespace nqueens::picture
