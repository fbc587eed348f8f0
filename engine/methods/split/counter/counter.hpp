// Counts batches. For each member, its sum is the weighted sum over all cells of the dark
// placements times the light placements.
//
// The colour with fewer queens goes first, and is tallied into a table. That table is folded: it is
// turned so that it faces the other colour's targets, and cells that are twins for that colour are
// added together. The other colour is then weighed against it.
//
// From one step to the next only one colour changes. If it is the first, it is tallied again, and
// the sum of its folded tables is weighed. If it is the second, it is weighed against the same
// tally. The weighings of a slide of steps have the same targets, so they are done in one join.
//
// A table by square also weighs many times against one tally, each time with another given queen.
#pragma once

#include <map>
#include <numeric>
#include <vector>

#include "engine/methods/split/counter/slide.hpp"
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
  using TablePointer = std::shared_ptr<kernels::Table>;

  /// A member of the batch, while it is counted. Where a table would be all zeros, it is null.
  struct Seat {
    Batch::Member member;
    TablePointer tallied{};  ///< Until it is folded.
    TablePointer latest{};   ///< The latest tally, folded.
    TablePointer folded{};   ///< The sum of the folded tallies that the next weighing takes.
    Count sum = 0;

    /// Its sum in thirds, which then starts again from 0.
    Count take_sum();
  };

  /// A seat takes part in a join, with its rows as they are at a step.
  struct Participant {
    Seat* seat;
    std::size_t step;
    TablePointer table;
  };

  void move_to(const Batch& batch, const Tactics& tactics);
  std::vector<Seat> seat_some(std::span<const Batch::Member>& members) const;
  [[nodiscard]] bool has_cells() const;
  void count_seated(std::span<Seat> seats);
  void end_step(Seat& seat, std::size_t step, std::vector<Participant>& due);
  [[nodiscard]] bool is_tallied_at(const Seat& seat, std::size_t step) const;
  [[nodiscard]] bool shares_table_with_next(const Seat& seat, std::size_t step) const;
  void tally(std::span<Seat> seats, std::size_t step);
  TablePointer fold(const kernels::Table& tallied);
  void add(const TablePointer& table, TablePointer& sum);
  TablePointer zeros(Pass pass);
  void give_back(TablePointer& table);
  void join(Pass pass, const Slide& slide, std::span<const Participant> participants);

  const kernels::Joins& joins_;
  const Poll& poll_;
  Targets targets_;
  std::map<const JoinKind*, std::unique_ptr<Joiner>> joiners_;
  std::vector<TablePointer> spare_tables_;  ///< The last is the likeliest to be in the cache.

  // Of the latest batch.
  const Batch* batch_ = nullptr;
  const Tactics* tactics_ = nullptr;
  u64 band_ = 0;
  std::array<Admitted<Rank>, 2> ranks_;  ///< By the owner of the axis.
  std::array<Admitted<Slot>, 2> slots_;
  std::array<const JoinKind*, 2> kinds_{};  ///< By pass.
};

std::vector<Counter::Queen> queens_on(std::span<const Square> squares, const RowBoard& board);

}  // namespace nqueens::split
