// Who attacks whom: a piece's moves on a board of some size and shape.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/board/piece.hpp"
#include "nqueens/problem.hpp"

namespace nqueens {

/// Rows, columns and layers to move by.
using Offset = Square;

class Rules {
 public:
  Rules(int n, Shape shape, const Piece& piece);

  [[nodiscard]] int n() const { return n_; }

  /// One of each opposite pair of directions. Rows come first, then columns, if the piece has them.
  [[nodiscard]] const std::vector<Offset>& rides() const { return rides_; }
  [[nodiscard]] const std::vector<Offset>& leaps() const { return leaps_; }

  /// A number that two squares share exactly when they are on one line in that direction. It is
  /// never negative, and on a flat board or torus it is below `lines(ride)`.
  [[nodiscard]] std::int64_t line(Square square, Offset ride) const;
  [[nodiscard]] std::int64_t lines(Offset ride) const;

  /// Where a leap lands, if that is another square of the board.
  [[nodiscard]] std::optional<Square> landing(Square from, Offset leap) const;

  /// With nothing in between.
  [[nodiscard]] bool attacks(Square from, Square to) const;

 private:
  void add_flat(Move move);
  [[nodiscard]] std::int64_t whole_line(Square square, Offset ride) const;

  int n_;
  Shape shape_;
  std::vector<Offset> rides_;
  std::vector<Offset> leaps_;
  bool has_strides_ = false;  ///< Whether the two distances of any ride share a factor.
};

/// The lines that some pieces stand on, in a few bits a row. The pieces move at least as rooks,
/// on a flat board or a torus.
class TakenLines {
 public:
  TakenLines(const Rules& rules, std::span<const Square> pieces);

  [[nodiscard]] bool has_row(int row) const { return has(0, {row, 0}); }
  [[nodiscard]] bool has_column(int column) const { return has(1, {0, column}); }

  /// Whether a line through the square is taken, other than its row and its column.
  [[nodiscard]] bool has_slant(Square square) const;

 private:
  [[nodiscard]] bool has(std::size_t ride, Square square) const {
    return taken_[ride][rules_.line(square, rules_.rides()[ride])];
  }

  const Rules& rules_;
  std::vector<std::vector<bool>> taken_;  ///< By ride, then line.
};

}  // namespace nqueens
