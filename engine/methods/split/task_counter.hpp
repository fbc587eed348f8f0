// Counts one task of the split method: the weighted sum, over all cells (Ce, Co), of the dark
// placements times the light placements.
//
// The colour with fewer queens goes first, and is tallied into a table. The other colour's matches
// are then multiplied by that table as they are counted. Its probes lie on the columns of the first
// colour's targets, and the other way round, so one table's rows and columns serve both.
#pragma once

#include "engine/methods/split/sides.hpp"
#include "nqueens/count.hpp"

namespace nqueens::split {

class TaskCounter {
 public:
  TaskCounter(const Workshop& shop, SharedProbes& shared);

  /// In thirds.
  Count count(const Task& task);

 private:
  void move_to(const Task& task);
  [[nodiscard]] Colour first_colour() const;
  void clear_table(Colour first);

  template <class Join>
  void for_each_batch(Colour colour, Turn turn, const Join& join);
  void tally(Colour colour);
  [[nodiscard]] kernels::Runs admitted_runs(Colour colour,
                                            std::span<const kernels::Run> runs) const;
  Count weigh(Colour colour);

  Count recount_full_cells(Colour first);
  [[nodiscard]] u64 count_plainly(Colour colour, u16 target_set, u16 probe_set) const;

  Workshop shop_;
  Task task_;
  int task_ties_ = 0;
  std::array<TargetSide, 2> targets_;
  ProbeSide probes_;
  kernels::Table table_;  ///< Its columns are the slots of the second colour's targets.
  Scratch<u8> low_digits_;
  Scratch<u8> high_digits_;  ///< All 0 unless `table_.has_high`.
  Scratch<u64> planes_;
  Scratch<u64> counts_;
  std::size_t work_since_poll_ = 0;
};

}  // namespace nqueens::split
