// Pictures of boards, for a terminal or as SVG.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/board/attacks.hpp"
#include "nqueens/notation.hpp"

namespace nqueens::picture {

enum class Tint : std::uint8_t { kNone, kGreen, kRed };

struct Cell {
  char sign = '.';  ///< A piece's letter, '#' for blocked, 'x' for attacked, 'o' for just left.
  Tint tint = Tint::kNone;
};

/// One flat grid.
struct Diagram {
  int n = 0;
  std::string caption{};  ///< Our own words, never a user's: it goes into SVG as it is.
  std::vector<Cell> cells = std::vector<Cell>(static_cast<std::size_t>(n) * n);
  std::optional<Attack> attack{};  ///< An SVG joins its two squares with a line.

  Cell& at(Square square) { return cells[square.row * n + square.column]; }
  [[nodiscard]] const Cell& at(Square square) const {
    return cells[square.row * n + square.column];
  }
};

/// One, or one for each layer of a cube. Refuses a board that is too large to draw.
std::vector<Diagram> diagrams_of(const Board& board, const WriteOptions& options = {});

/// With coordinates, in a form that reads back.
std::string as_text(const Diagram& diagram, bool colour);

/// Refuses a sheet that is too large to open.
void check_sheet(std::size_t diagrams, int n);

/// One sheet. The pieces are shapes, so they need no font.
std::string as_svg(std::span<const Diagram> diagrams);

}  // namespace nqueens::picture
