// A problem that has been checked and put in one normal form, with the facts that pick its solver.
#pragma once

#include <optional>
#include <string>

#include "engine/board/frozen/rules.hpp"
#include "engine/board/row_board.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

/// No search places more pieces than this.
inline constexpr int kMostMissingPieces = 1000;

/// Which solvers apply.
enum class Family : u8 {
  kRows,   ///< One piece in each row and each column.
  kGraph,  ///< Any number of any piece.
  kPawns,  ///< Queens with pawns between them.
  kDomination,
};

class Puzzle {
 public:
  /// Refuses what is malformed, and combinations that no solver takes.
  explicit Puzzle(Problem problem);

  /// Squares are sorted, the piece has its one spelling, and `pieces` is left out only for
  /// domination.
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] int n() const { return problem_.n; }
  [[nodiscard]] const Piece& piece() const { return piece_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Family family() const;

  /// Whether the numbers of pieces and of pawns are both known. See `settled`.
  [[nodiscard]] bool is_settled() const { return pieces() >= 0 && problem_.pawns >= 0; }
  [[nodiscard]] int pieces() const { return problem_.pieces.value_or(kMostPieces); }
  [[nodiscard]] Puzzle with(int pieces, int pawns) const;

  [[nodiscard]] bool is_cube() const { return problem_.shape == Shape::kCube; }
  [[nodiscard]] bool has_conditions() const {
    return !problem_.placed.empty() || !problem_.blocked.empty();
  }
  /// N queens on a flat board, with or without conditions.
  [[nodiscard]] bool is_classic() const {
    return family() == Family::kRows && piece_.is_queen() && problem_.shape == Shape::kFlat;
  }

  /// Whether it has a piece for each of its top rows, and all its other rows are blocked. That is
  /// of Family::kGraph, but the solvers of rows can take it too.
  [[nodiscard]] bool is_rectangle() const;

  /// Why there is no solution, where that shows without a search.
  [[nodiscard]] std::optional<std::string> obstacle() const;

  /// For Family::kRows or a rectangle, up to 32 wide.
  [[nodiscard]] RowBoard row_board() const;

  /// These pieces, with the puzzle's letter and blocked squares.
  [[nodiscard]] Board board_of(std::vector<Square> pieces) const;

  /// "queens", or "pieces" for a piece with no name.
  [[nodiscard]] std::string plural() const;

 private:
  void check_combination() const;

  Problem problem_;
  Piece piece_;
  Rules rules_;
};

/// The symmetries that make solutions the same: only the identity unless `unique`.
std::vector<Symmetry> group_for(const Puzzle& puzzle, bool unique);

/// Refuses a puzzle wider than `limit`, naming `what` has that limit.
void check_width(const Puzzle& puzzle, int limit, std::string_view what);

}  // namespace nqueens
