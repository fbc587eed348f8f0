// Counts batches. For each member, its sum is the weighted sum over all cells of the dark
// placements times the light placements.
//
// The colour with fewer queens goes first, and is tallied into a table. That table is folded: it is
// turned so that it faces the other colour's targets, and cells that are twins for that colour are
// added together. The other colour is then weighed against it.
//
// From one step to the next only one colour changes. If it is the first, it is tallied again and
// folded into the same table. If it is the second, it is weighed against the same tally.
//
// A table by square also weighs many times against one tally, each time with another given queen.
#pragma once

#include <numeric>
#include <optional>
#include <vector>

#include "engine/methods/split/counter/dense_join.hpp"
#include "engine/methods/split/counter/sparse_join.hpp"
#include "engine/methods/split/frozen/batch.hpp"

namespace nqueens::split {

inline Count total(const std::vector<Count>& sums) { return std::reduce(sums.begin(), sums.end()); }

/// One thread's counter. A call that a poll has stopped leaves nothing that could spoil the next.
class Counter {
 public:
  /// The open squares of a board, and the order in which queens are put on its rows.
  struct Rows {
    explicit Rows(const RowBoard& board);

    RowBoard board;
    std::array<std::array<std::vector<int>, 2>, 2> orders;  ///< By colour and parity.
  };

  /// One more queen for the counter's board, with the squares that it leaves open.
  struct Queen {
    Queen(const RowBoard& board, Square square);

    Square square;
    Rows rows;
  };

  /// It refers to `joins` and to `poll`.
  Counter(const RowBoard& board, const kernels::Joins& joins, const Poll& poll,
          const Limits& limits);

  /// The sum of each member, over all steps, in thirds.
  std::vector<Count> count(const Batch& batch);

  /// The batch's sum with each of the queens in turn, in thirds. The queens are on the colour that
  /// the limits name for weighing. The batch has one step, and its layer has no twins.
  std::vector<Count> count_with(std::span<const Queen> queens, const Batch& batch);

 private:
  /// A member of the batch, while it is counted.
  struct Seat {
    Batch::Member member;
    kernels::Table tallied;
    kernels::Table folded;
    bool has_counts = false;       ///< Whether `folded` has any.
    bool is_waiting = false;       ///< Whether `folded` has tallies that are yet to be weighed.
    bool is_folded_alone = false;  ///< Whether `folded` is `tallied`, and no earlier tally.
    Count sum = 0;

    /// Its sum in thirds, which then starts again from 0.
    Count take_sum();
  };

  void move_to(const Batch& batch);
  std::span<Seat> seat_some(std::span<const Batch::Member>& members);
  [[nodiscard]] bool has_cells() const;
  void count_seated(std::span<Seat> seats);
  void tally(const Step& step, std::span<Seat* const> seats);
  [[nodiscard]] Colour changed_colour(const Seat& seat, const Step& step) const;
  void clear(kernels::Table& table, Turn turn) const;
  void fold(Seat& seat);
  void join(Turn turn, const Step& step, std::span<Seat* const> seats, const Rows& rows);

  Rows rows_;
  const kernels::Joins& joins_;
  const Poll& poll_;
  Limits limits_;

  Targets targets_;
  DenseJoin dense_;
  SparseJoin sparse_;
  std::vector<Seat> seats_;

  // Of the latest batch.
  const Batch* batch_ = nullptr;
  const Layer* layer_ = nullptr;
  u64 band_ = 0;
  std::array<Admitted<Rank>, 2> ranks_;  ///< By the owner of the axis.
  std::array<Admitted<Slot>, 2> slots_;
  std::optional<LayerTactics> tactics_;
};

}  // namespace nqueens::split
