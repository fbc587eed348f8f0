// What the join kernels take and give. A join finds the pairs, of one *target* placement and one
// *probe* placement, that share no diagonal: its *matches*.
//
// A placement is a mask of the diagonals that it takes. Targets come in *granules* of eight that
// belong to one *slot* of a table, and are bit-sliced into *blocks* with a granule for each byte of
// a vector. A block has a *plane* for each diagonal: a vector with a bit for every target, set when
// the target leaves that diagonal free. A probe's matches are then the AND of the planes of its
// diagonals, and a slot's share of them is the population count of a byte. No match is visited.
//
// Probes have most of those ANDs in common, so a *recipe* computes the common ones once a block, as
// further planes, and each probe is left as the AND of a few *parts*.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "kernels/bits.hpp"

namespace nqueens::kernels {

inline constexpr std::size_t kGranule = 8;
inline constexpr std::size_t kMaxVectorBytes = 64;

/// Fills the spare places of a granule: it takes every diagonal, so it matches nothing.
inline constexpr u64 kFiller = ~u64{0};

/// Placements as parallel arrays. A path has four bits of column for each row, the first row
/// lowest.
struct Placements {
  u64* masks = nullptr;
  u64* paths = nullptr;  ///< Optional.
};

/// The placements from `begin` to `end`, whole granules, each with one more queen.
struct Extension {
  u32 begin;
  u32 end;
  u64 mask;
  u64 path;
};

/// Targets by rising slot.
struct Granules {
  u64* masks = nullptr;
  u16* slots = nullptr;  ///< One for each granule.
  std::size_t count = 0;
};

/// A block is these three vectors, then its planes.
///
/// Its bytes are cut into *windows* of `Joins::window`. A granule's slot is its window's 16-bit
/// start plus its own pick, which is less than the window's size, so one shuffle fetches a window's
/// cells. Ties choose a weight, and the two granules of an even and an odd byte have the same.
enum BlockVector : u8 { kWindowStarts, kPicks, kTies, kFirstPlane };

/// A block's length, where a vector is `words` long.
constexpr std::size_t block_words(std::size_t planes, std::size_t words) {
  return (kFirstPlane + planes) * words;
}

struct Blocks {
  const u64* words = nullptr;
  std::size_t count = 0;
  std::size_t planes = 0;  ///< In each. A multiple of 8.
};

// A recipe's planes are two constants, then a plane for each square, then one for each step.
inline constexpr std::size_t kNoTargetPlane = 0;
inline constexpr std::size_t kEveryTargetPlane = 1;
inline constexpr std::size_t kFirstSquarePlane = 2;
inline constexpr std::size_t kMaxPlanes = 4096;

/// Two blocks can be worked side by side. This many vectors hold both recipes' planes, with the
/// second's in other cache sets than the first's.
inline constexpr std::size_t kPlaneRoom = 2 * (kMaxPlanes + 32);

/// A plane's place in an array of 64-bit words.
using PlaneOffset = u16;
static_assert(kMaxPlanes * kMaxVectorBytes / sizeof(u64) <= 65536);

/// A row of the probes. Its column c takes bits c + `diagonal` and c + `antidiagonal` of a mask.
struct ProbeRow {
  u32 open = 0;
  int diagonal = 0;
  int antidiagonal = 0;

  [[nodiscard]] u64 mask(int column) const {
    return (u64{1} << diagonal | u64{1} << antidiagonal) << column;
  }
  bool operator==(const ProbeRow&) const = default;
};

/// The AND of two earlier planes.
struct Step {
  PlaneOffset left;
  PlaneOffset right;
};

/// Probes come in *bundles* that belong to one *set* of columns. A bundle is its set, then the
/// parts of each probe. Spare probes are all kNoTargetPlane.
inline constexpr std::size_t kBundle = 2;
inline constexpr u16 kEndOfBundles = 0xffff;

/// Few enough that their weighted matches with four granules fit 32 bits.
inline constexpr std::size_t kMaxBundles = 4096;
inline constexpr u32 kMaxWeight = 24;
static_assert(u64{kMaxBundles} * kBundle * 4 * kGranule * 255 * kMaxWeight < u64{1} << 32);

constexpr std::size_t bundle_size(int parts_each) { return 1 + kBundle * parts_each; }

struct Probes {
  std::span<const ProbeRow> rows;
  std::size_t width = 0;         ///< Squares in a row.
  std::span<const Step> steps;   ///< An even number.
  const u16* bundles = nullptr;  ///< By rising set, then kEndOfBundles.
  int parts_each = 0;
};

/// Counts of matches, as two tables of byte digits. A row is a column set of the first colour's
/// targets, and a column is a slot of the second's.
///
/// A high digit stops at kFull, which therefore means "unknown". A row's length is a multiple of
/// the vector's, and a vector may be read from any cell.
struct Table {
  static constexpr u8 kFull = 0xff;
  static constexpr u32 kLeastFullCell = u32{kFull} << 8;

  u8* low = nullptr;
  u8* high = nullptr;
  std::size_t row_length = 0;
  bool has_counts = false;  ///< False only if every digit is 0.
  bool has_high = false;    ///< False only if every high digit is 0.
};

/// All the bundles of one set.
struct Run {
  u16 set;
  u16 bundles;
};

/// The first runs of some probes, and where their counts go in a table.
struct Runs {
  std::span<const Run> runs;
  const u16* row_of_slot = nullptr;
  const u16* column_of_set = nullptr;
  std::size_t first_column = 0;  ///< Counts outside these columns are dropped. Both are multiples
  std::size_t end_column = 0;    ///< of the vector's length.
};

/// The sets before `end`, from the end of the stretch before, have this many ties.
struct Stretch {
  u16 end;
  u8 ties;
};

/// A match of a probe in set c and a target in slot s is worth the table's count in row c
/// and column s, times the weight of the ties of both. Cells past the last stretch are left out.
struct Worth {
  Table table;
  std::span<const Stretch> stretches;
  std::array<u8, 32> weights{};  ///< At most kMaxWeight, by ties. Each side has under 16.
};

/// One instruction set's join kernels. `planes` is aligned scratch room: see kPlaneRoom.
struct Joins {
  std::size_t bytes;   ///< In a vector.
  std::size_t window;  ///< Bytes of a vector that one shuffle reaches.

  /// Appends at `size` the placements that the new queen does not attack, fills the last granule,
  /// and returns the new size. Needs room for all of them and a granule more.
  std::size_t (*extend)(Placements from, std::span<const Extension> extensions, Placements to,
                        std::size_t size);

  /// Copies the targets that share nothing with `mask`. Needs room for all and two granules more.
  void (*narrow)(const Granules& from, u64 mask, Granules& to);

  /// Writes a block's planes, from the granule of each byte.
  void (*slice)(const u64* const* granules, std::size_t planes, u64* block);

  /// Adds the number of matches to each cell. `counts` is room for a vector for each column.
  void (*tally)(Blocks targets, const Probes& probes, const Runs& runs, u64* planes, u64* counts,
                Table& table);

  /// The total worth of the matches, for at most 2^16 blocks.
  u64 (*weigh)(Blocks targets, const Probes& probes, const Worth& worth, u64* planes);

  [[nodiscard]] std::size_t words() const { return bytes / sizeof(u64); }
};

/// Only for an instruction set that this CPU runs.
Joins joins_named(std::string_view isa);

}  // namespace nqueens::kernels
