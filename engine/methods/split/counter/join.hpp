// A join counts one colour for several members of a batch. The colour's quarter on the lead rows
// gives the targets, which all members share. Its other quarter gives each member's probes.
#pragma once

#include <span>

#include "engine/methods/split/counter/quarter.hpp"
#include "engine/methods/split/frozen/layer.hpp"
#include "nqueens/count.hpp"

namespace nqueens::split {

/// The first colour's counts are tallied into a table. The second's are weighed: each is multiplied
/// by the count in the same cell of a table, and by the cell's weight.
enum Turn : u8 { kTally, kWeigh };

struct Join {
  struct Member {
    u32 rows = 0;  ///< Which of `probe_rows` it has.
    kernels::Table* table = nullptr;

    // Only for weighing: the weights by the ties of a cell's two column sets, and the sum to add
    // to.
    std::array<u8, 3> weights{};
    Count* sum = nullptr;
  };

  Turn turn = kTally;
  Colour colour = kDark;

  Quarter targets;
  std::span<const u16> target_columns;  ///< By slot, for the admitted slots.
  Slot first_tied_slot{};
  kernels::Tiling tiling;  ///< Of the tables.

  /// Every row of the probes' quarter. Those that attack the most targets come first.
  Quarter probe_rows;
  std::span<const u16> probe_columns;  ///< By rank, for the whole axis.
  std::span<const Rank> ranks_by_columns;
  Admitted<Rank> ranks;

  /// Those with the same first rows are neighbours.
  std::span<const Member> members;
};

}  // namespace nqueens::split
