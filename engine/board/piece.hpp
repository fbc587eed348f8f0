// A piece is its moves. Every move but the semiqueen's diagonal can be turned and mirrored in all
// eight ways.
#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

struct Move {
  int shorter = 0;            ///< Squares along one axis.
  int longer = 0;             ///< Squares along the other.
  bool rides = false;         ///< It repeats along its line, as a rook's does.
  bool is_one_sided = false;  ///< It goes only down and to the right, or back.

  auto operator<=>(const Move&) const = default;
};

inline constexpr Move kStraight{0, 1, true};
inline constexpr Move kDiagonal{1, 1, true};
inline constexpr Move kOneDiagonal{1, 1, true, true};

class Piece {
 public:
  /// A known name, "leaper:A,B", "rider:A,B", or a sum of them. Refuses anything else.
  explicit Piece(std::string_view name);

  /// Sorted, and without any that another ride covers.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] bool has(Move move) const;
  [[nodiscard]] bool includes_queen() const { return has(kStraight) && has(kDiagonal); }
  [[nodiscard]] bool is_queen() const { return includes_queen() && moves_.size() == 2; }

  /// One spelling for all pieces that have these moves.
  [[nodiscard]] std::string name() const;

 private:
  std::vector<Move> moves_;
};

}  // namespace nqueens
