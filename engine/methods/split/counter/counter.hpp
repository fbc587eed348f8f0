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

#include <map>
#include <numeric>
#include <vector>

#include "engine/methods/split/counter/tactics.hpp"

namespace nqueens::split {

inline Count total(const std::vector<Count>& sums) { return std::reduce(sums.begin(), sums.end()); }

/// One thread's counter. A call that a poll has stopped leaves nothing that could spoil the next.
class Counter {
 public:
  /// One more queen for a board, with the squares that it leaves open.
  struct Queen {
    Square square;
    OrderedBoard board;
  };

  /// It refers to both arguments.
  Counter(const kernels::Joins& joins, const Poll& poll);
  ~Counter();

  /// The sum of each member, over all steps, in thirds. The tactics are those of the batch's layer.
  /// The counter knows them again by their address, so other tactics must not take their place.
  std::vector<Count> count(const Batch& batch, const Tactics& tactics);

  /// The batch's sum with each of the queens in turn, in thirds. The queens are on the colour that
  /// the tactics weigh. The batch has one step, and its layer has no twins.
  std::vector<Count> count_with(std::span<const Queen> queens, const Batch& batch,
                                const Tactics& tactics);

 private:
  /// Whose counts a seat's folded table has.
  enum class Folded : u8 { kNothing, kLatestTally, kEarlierTalliesToo };

  using TablePointer = std::unique_ptr<kernels::Table>;

  /// A member of the batch, while it is counted. It gives back a tally that no step needs.
  struct Seat {
    Batch::Member member;
    TablePointer tallied{};
    TablePointer folded{};
    Folded state = Folded::kNothing;
    Count sum = 0;

    /// Its sum in thirds, which then starts again from 0.
    Count take_sum();
  };

  void move_to(const Batch& batch, const Tactics& tactics);
  std::span<Seat> seat_some(std::span<const Batch::Member>& members);
  [[nodiscard]] bool has_cells() const;
  void count_seated(std::span<Seat> seats);
  [[nodiscard]] bool is_tallied_at(const Seat& seat, std::size_t step) const;
  void tally(const Step& step, std::span<Seat* const> seats);
  void clear(TablePointer& table, Pass pass);
  void give_back(TablePointer& table);
  void fold(Seat& seat);
  void join(Pass pass, const Step& step, std::span<Seat* const> seats, const OrderedBoard& board);

  const kernels::Joins& joins_;
  const Poll& poll_;
  Targets targets_;
  std::map<const JoinKind*, std::unique_ptr<Joiner>> joiners_;
  std::vector<Seat> seats_;
  std::vector<TablePointer> spare_tables_;  ///< The last is the likeliest to be in the cache.

  // Of the latest batch.
  const Batch* batch_ = nullptr;
  const Tactics* tactics_ = nullptr;
  u64 band_ = 0;
  std::array<Admitted<Rank>, 2> ranks_;  ///< By the owner of the axis.
  std::array<Admitted<Slot>, 2> slots_;
};

std::vector<Counter::Queen> queens_on(std::span<const Square> squares, const RowBoard& board);

}  // namespace nqueens::split
