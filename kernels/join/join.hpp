// What the kernels of the split method take and give. docs/algorithms.md has a glossary.
//
// A placement is stored as a mask of the diagonals that its queens take. A join finds the matches:
// the pairs of a target and a probe whose masks share no bit.
//
// The targets are turned on their side. A block holds as many as a vector has bits, and has a plane
// for each diagonal: a vector whose bit is set if that target leaves the diagonal free. The targets
// that match a probe are then the AND of the planes of its diagonals. The eight targets in one byte
// use the same columns, so the number of bits left in a byte belongs to one cell of a table, and no
// match is ever visited.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "kernels/bits.hpp"
#include "kernels/join/table.hpp"

namespace nqueens::kernels {

/// A granule is this many placements on the same columns.
inline constexpr std::size_t kGranule = 8;

/// Fills the spare places of a granule. It takes every diagonal, so it matches nothing.
inline constexpr u64 kFiller = ~u64{0};

/// A row of a quarter. Its column c takes bits c + `diagonal` and c + `antidiagonal` of a mask.
struct QuarterRow {
  u32 open = 0;
  int diagonal = 0;
  int antidiagonal = 0;

  [[nodiscard]] u64 mask(int column) const {
    return (u64{1} << diagonal | u64{1} << antidiagonal) << column;
  }

  /// The open columns whose squares lie on none of a placement's diagonals.
  [[nodiscard]] u32 safe_from(u64 placement) const {
    return open & ~static_cast<u32>(placement >> diagonal | placement >> antidiagonal);
  }
};

/// A way puts each of a few rows on one of as many columns.
inline constexpr int kRowsOfWays = 4;

/// By way and by column, the row. The first 2 ways move only the first two rows, and the first 6
/// only the first three.
inline constexpr auto kWays = [] {
  std::array<std::array<u8, kRowsOfWays>, 24> ways{};
  std::array<u8, kRowsOfWays> backwards{3, 2, 1, 0};
  for (auto& way : ways) {
    std::ranges::reverse_copy(backwards, way.begin());
    std::ranges::prev_permutation(backwards);
  }
  return ways;
}();

/// Where the placements on one set of columns are, in an array. They start a granule, and fillers
/// complete their last one.
struct Range {
  u32 begin = 0;
  u32 size = 0;
};

/// An array that lists are appended to.
struct Lists {
  u64* masks = nullptr;
  std::size_t size = 0;
  std::size_t room = 0;
};

/// Targets in the order of their slots.
struct Granules {
  u64* masks = nullptr;
  Slot* slots = nullptr;  ///< One for each granule.
  std::size_t count = 0;
};

/// A granule of targets for each byte of a vector. Each array has an entry for each byte.
///
/// A shuffle reaches only `Joins::window` bytes, so the vector is cut into windows of that size.
/// The slots of a window are fewer than that apart, so one load and one shuffle fetch their cells.
struct Block {
  using Bytes = std::array<u8, kMaxVectorBytes>;
  static constexpr u8 kNoByte = 0xc0;

  alignas(kMaxVectorBytes) std::array<u64, 64 * kMaxVectorBytes / sizeof(u64)> planes;
  Bytes picks;  ///< The granule's slot, less the start of its window.

  /// For weighing: 1 if the granule's slot is tied, else 0. Bytes 4i to 4i + 3 have the same.
  Bytes ties;

  /// For the tally, which needs the granules of a slot side by side in one window of all its
  /// blocks. `places` numbers them from 0. `lasts` is by pick: the place in the window of the
  /// slot's last one, or kNoByte.
  Bytes places;
  Bytes lasts;
  std::size_t most_places;  ///< The most granules that one slot has.

  std::size_t tile;  ///< The tile of the tables that has the slots of all its granules.
  std::array<u16, kMaxVectorBytes / 16> starts;  ///< Of each window, counted within that tile.
};

/// The joins take up to this many blocks side by side, so that they read each probe only once.
inline constexpr std::size_t kBlocksAtOnce = 4;

/// One or two rows of the probes. The planes of a part are one for each way to put a queen on each
/// of its rows, and they show the targets that leave those squares unattacked.
struct Part {
  std::span<const QuarterRow> rows;
  std::size_t width = 0;  ///< The columns in a row.
};

/// Numbers a part's choices of squares. A part of one row has 0 for its first column.
constexpr u8 choice_of(std::size_t first_column, std::size_t last_column, std::size_t width) {
  return static_cast<u8>(first_column * width + last_column);
}

/// The vectors that one block's planes of a part can take. The spare ones keep the blocks from
/// starting in the same set of the cache.
inline constexpr std::size_t kBlockRoom = 16 * 16 + 24;
inline constexpr std::size_t kPartRoom = kBlockRoom * kBlocksAtOnce;

/// A probe's suffix, by its choice in each of the two parts.
constexpr u16 probe_word(u8 first_choice, u8 second_choice) {
  return static_cast<u16>(first_choice | second_choice << 8);
}

/// A run is a few probes on the same columns. It is stored as their rank, and then the word of each
/// probe. Longer runs mean fewer visits to the table, which cost the tally the most, and more loops
/// to leave.
inline constexpr std::size_t kLongestTalliedRun = 8;
inline constexpr std::size_t kLongestWeighedRun = 4;

constexpr std::size_t run_size(std::size_t probes) { return 1 + probes; }

/// The runs of 1, 2, ... probes, each kind by rising rank and ended by kNoRank. Loops over runs of
/// one length have no branch that depends on the data.
struct Runs {
  const u16* words = nullptr;
  const u32* starts = nullptr;  ///< Of each kind, in `words`.
};

inline constexpr u32 kMaxWeight = 12;

/// A match is worth the count in its cell, times a weight for its number of ties. Its target may
/// bring one tie, and its probe brings one if its rank is `first_tied` or more.
struct Worth {
  const Table* table = nullptr;
  Rank first_tied{};
  std::array<u8, 3> weights{};  ///< Each is at most kMaxWeight.
};

/// A sprout is a target with queens on some of the probes' rows. These are parallel arrays of them.
/// After the last come kMaxLanes that take every column, so that whole vectors can be read.
///
/// A word of `columns` has three fields. The lowest has the columns of the added queens, and is as
/// wide as a row. The next is as wide, and is the kernel's own. The rest is a number of the
/// caller's.
struct Sprouts {
  u32* diagonals = nullptr;
  u32* antidiagonals = nullptr;
  u32* columns = nullptr;
  std::size_t size = 0;
};

/// The row on which sprouts get their next queen. Its column c takes bit c + `diagonal` of their
/// diagonals, and bit c + `antidiagonal` of their antidiagonals.
struct NextRow {
  u32 open = 0;
  int diagonal = 0;
  int antidiagonal = 0;
  int width = 0;
  bool is_last = false;  ///< Then only the columns are wanted.
};

/// Adds a table's columns to the rows of another.
struct Transposition {
  std::span<const Rank> from_rows;  ///< For each column of the sum, a row of the table or kNoRank.
  std::span<const Rank> to_rows;    ///< For each column of the table, a row of the sum or kNoRank.

  /// For the first columns of the sum, the rank of a twin or kNoRank. One with a twin gains double.
  std::span<const Rank> doubled{};
};

/// One instruction set's kernels for the split method.
struct Joins {
  std::size_t bytes;   ///< In a vector.
  std::size_t window;  ///< The bytes of a vector that one shuffle reaches.

  /// Appends the placements on each of `sets`, from those in `from` on one column fewer and a queen
  /// in `row`. `by_set` has the ranges in `from`, and gains the new ones. Returns how many sets
  /// were done, which is fewer than all if the room ran out.
  std::size_t (*add_row)(const u64* from, const QuarterRow& row, std::span<const u16> sets,
                         Range* by_set, Lists& to);

  /// The same for the first kRowsOfWays rows at once, which needs no shorter lists. Each set has
  /// that many of a row's `width` columns.
  std::size_t (*add_ways)(const QuarterRow* rows, int width, std::span<const u16> sets,
                          Range* by_set, Lists& to);

  /// Copies the targets that share nothing with `mask`. Needs room for all and two granules more.
  void (*narrow)(const Granules& from, u64 mask, Granules& to);

  /// Writes a block's planes for the lowest `diagonals` bits, from the granule of each byte.
  void (*slice)(const u64* const* granules, std::size_t diagonals, Block& block);

  /// Writes the planes of a part's open squares, by block and then by choice.
  void (*combine)(std::span<const Block> blocks, const Part& part, u64* planes);

  /// Adds the number of matches to each cell. Like `weigh`, it stops at the rank `end`.
  void (*tally)(std::span<const Block> blocks, const u64* planes, const Runs& runs, Rank end,
                Table& table);

  /// The total worth of the matches, by the table's digits from `place`, at most two of them.
  u64 (*weigh)(std::span<const Block> blocks, const u64* planes, const Runs& runs, Rank end,
               const Worth& worth, std::size_t place);

  /// Writes each sprout with each queen in `row` that it does not attack. `to` needs room for all
  /// of those and kMaxLanes more.
  void (*branch)(const Sprouts& from, const NextRow& row, Sprouts& to);

  /// Returns false only if it added nothing.
  bool (*add_transposed)(const Table& table, const Transposition& transposition, Table& sum);

  /// Adds a table to another of the same size and tiling.
  void (*add_table)(const Table& table, Table& sum);

  [[nodiscard]] std::size_t words() const { return bytes / sizeof(u64); }
};

/// Only for an instruction set that this CPU runs.
Joins joins_named(std::string_view isa);

}  // namespace nqueens::kernels
