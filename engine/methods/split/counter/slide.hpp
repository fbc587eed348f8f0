// A slide is some consecutive steps of a batch in which one colour has the same targets. One join
// serves them all.
//
// A step mirrors all rows but the edge row. A mirror changes no count, so it can be undone, and
// then only the edge row has moved: from one end of the board to just beyond the other. Here the
// rows of a board are a to f:
//
//   row       0 1 2 3 4 5 6 7
//   step 0    a b c d e f
//   step 1      b c d e f a
//   step 2        c d e f a b
//
// A colour's targets change only when one of its even rows moves. When one of its odd rows moves,
// a member just has another set of probe rows.
#pragma once

#include <vector>

#include "engine/methods/split/counter/quarter.hpp"
#include "engine/methods/split/frozen/batch.hpp"

namespace nqueens::split {

/// Longer ones would hold more tables, and gain little.
inline constexpr std::size_t kLongestSlide = 4;

class Slide {
 public:
  /// The longest slide that starts at the step `first` and has at most `most_steps`. It refers to
  /// the batch and the board.
  Slide(const Batch& batch, const OrderedBoard& board, Colour colour, std::size_t first,
        std::size_t most_steps);

  [[nodiscard]] std::size_t end() const { return first_ + moves_ + 1; }

  /// How many diagonals the colour has each way, on the rows of all the steps.
  [[nodiscard]] int diagonals() const { return board_->board.n() + moves_ / 2; }

  [[nodiscard]] Quarter targets() const;

  /// The odd rows of the first step, and then those that move, in their new places.
  [[nodiscard]] Quarter probe_rows() const;

  /// Which of those rows a member's probes have at a step.
  [[nodiscard]] u32 probe_places(const Batch::Member& member, std::size_t step) const;

 private:
  [[nodiscard]] Quarter quarter(int parity) const;
  [[nodiscard]] u32 places(u32 dark_lines, int parity) const;
  void add_row(Quarter& quarter, int row, int shift) const;

  const Batch* batch_;
  const OrderedBoard* board_;
  Colour colour_;
  std::size_t first_;
  int moves_ = 0;
  bool moves_down_ = true;  ///< Whether the rows go from the top to the bottom.

  /// For each odd row that moves: the step at which it does, and its place in the order.
  struct Move {
    std::size_t step;
    int place;
  };
  std::vector<Move> odd_moves_;
};

}  // namespace nqueens::split
