// A join counts one colour for several members of a batch. The colour's quarter on the lead rows
// gives the targets, which all members share. Its other quarter gives each member's probes.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "engine/methods/split/counter/axis.hpp"
#include "engine/methods/split/counter/quarter.hpp"
#include "nqueens/count.hpp"

namespace nqueens::split {

/// The first colour's counts are tallied into a table. The second's are weighed: each is multiplied
/// by the count in the same cell of a table, and by the cell's weight.
enum Pass : u8 { kTally, kWeigh };

struct JoinKind;
struct JoinModel;
class ProbePool;

/// What one thread may hold. Tests lower these, to take small boards down the paths of large ones.
struct Limits {
  std::size_t chunk = 400'000;  ///< Targets that are listed at once.
  std::size_t sprouts = 4096;   ///< Sprouts that are branched at once.
  std::size_t blocks = 64;      ///< Blocks that are sliced at once, if vectors have 512 bits.

  std::size_t probe_bytes = std::size_t{24} << 20;  ///< Of the probes in use.
  std::size_t band_bytes = std::size_t{64} << 20;   ///< Of the probes kept for the next batch.
  std::size_t table_bytes = std::size_t{128} << 20;

  /// By pass. These override the counter's own choices, where the quarter has enough rows.
  std::array<const JoinKind*, 2> kinds{};
  std::array<std::optional<int>, 2> suffix_rows{};
  std::optional<std::size_t> widest_tile{};

  /// Unless this is set, it is the colour with more queens in each layer.
  std::optional<Colour> weighed_colour{};

  /// A task is not divided into parts that should take less than this.
  double part_seconds = 100e-6;

  /// For tests and simulations. It is called when a thread asks the pool for probes, with null, and
  /// again with the probes that it gets, and whether it has encoded them itself.
  std::function<void(const void* probes, bool is_new)> on_kept_probes{};
};

/// The size of the parts, if `size` things go into the fewest equal parts of at most `most`.
constexpr u64 equal_part(u64 size, u64 most) { return divide_up(size, divide_up(size, most)); }

struct Join {
  struct Member {
    u32 rows = 0;  ///< Which of `probe_rows` it has.
    kernels::Table* table = nullptr;

    // Only for weighing: the weights by the ties of a cell's two column sets, and the sum to add
    // to.
    std::array<u8, 3> weights{};
    Count* sum = nullptr;
  };

  /// A placement's mask has a bit for each of these, and then for as many antidiagonals.
  int diagonals = 0;
  const Limits& limits;
  const JoinModel& model;
  ProbePool& pool;
  Pass pass = kTally;
  Colour colour = kDark;

  Quarter targets;
  std::span<const u16> target_columns;  ///< By slot, for the admitted slots.
  Slot first_tied_slot{};
  kernels::Tiling tiling;  ///< Of the tables.

  /// Every row of the probes' quarter. Those that attack the most targets come first, and any that
  /// a slide has moved come again at the end.
  Quarter probe_rows;
  std::span<const u16> probe_columns;  ///< By rank, for the whole axis.
  Admitted<Rank> ranks;

  /// Those with the same first rows are neighbours.
  std::span<const Member> members;
};

}  // namespace nqueens::split
