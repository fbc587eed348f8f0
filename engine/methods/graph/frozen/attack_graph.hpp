// The squares that may still take a piece, as a graph whose edges are attacks.
#pragma once

#include <vector>

#include "engine/board/puzzle.hpp"

namespace nqueens {

struct AttackGraph {
  static constexpr int kMaxSquares = 1024;

  enum class Order : u8 {
    kReading,     ///< Row by row.
    kAlongLines,  ///< Line by line within each connected part, so that few states recur.
  };

  /// Leaves out blocked and given squares, and all that given pieces attack.
  AttackGraph(const Puzzle& puzzle, Order order);

  [[nodiscard]] int size() const { return static_cast<int>(squares.size()); }

  std::vector<Square> squares;
  std::vector<std::vector<bool>> attacks;

  /// Ways to cut the squares into cliques. A clique takes one piece at most, so each gives a bound.
  using Clique = std::vector<int>;
  std::vector<std::vector<Clique>> partitions;
};

}  // namespace nqueens
