// Counts one task of the split method: the weighted sum, over all cells (Ce, Co), of the dark
// placements times the light placements.
//
// The colour with fewer queens goes first. Most of its pairs of quarters fit, so it is tallied into
// a table. Few pairs fit in the other colour: it is sieved, and each match looks up its cell in
// that table. Only where matches are common in both is the second colour tallied too.
#pragma once

#include "engine/split/schedule.hpp"
#include "engine/split/sides.hpp"
#include "nqueens/count.hpp"

namespace nqueens::split {

class TaskCounter {
 public:
  TaskCounter(const Workshop& shop, SharedProbes& shared);

  /// In thirds.
  Count count(const Task& task);

 private:
  /// Columns are the slots of its colour's targets, and rows those of the other colour's.
  using Table = Scratch<u16>;

  /// A cell, as the slot of each colour's targets.
  using Cell = std::array<u32, 2>;

  void move_to(const Task& task);
  [[nodiscard]] Colour first_colour() const;
  [[nodiscard]] int sieve_rows_of(Colour colour) const;
  [[nodiscard]] u32 weight(const Cell& cell) const;
  [[nodiscard]] u16& at(Colour colour, const Cell& cell);

  u16 tally(Colour colour);
  Count sieve(Colour colour, int rows);
  std::span<const u32> tag_probes(const ProbeGroup& group, const TargetSide& columns);
  Count sieve_blocks(const SieveIndex::Blocks& blocks, const kernels::Probes& probes,
                     std::span<const u32> tags);
  void weigh(Colour colour);
  Count weighted_dot();
  Count recount_full_cells(Colour colour, bool is_second);
  [[nodiscard]] Count count_plainly(Colour colour, const Cell& cell) const;

  Workshop shop_;
  Task task_;
  int task_ties_ = 0;
  std::array<TargetSide, 2> targets_;
  std::array<std::vector<int>, 2> slot_ties_;
  std::array<std::vector<u32>, 2> tied_slots_;
  ProbeSide probes_;
  std::array<Source, 2> probe_sources_;
  std::array<Table, 2> tables_;
  Scratch<u32> values_;  ///< The first table, weighted, for the sieve.
  Scratch<u32> planes_;
  Scratch<kernels::Run> runs_;
  Scratch<u32> probe_tags_;
};

}  // namespace nqueens::split
