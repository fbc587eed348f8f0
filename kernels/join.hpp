// What the join kernels take and give. A join finds the pairs, of one *target* placement and one
// *probe* placement, that share no diagonal.
//
// Targets are bit-sliced in *blocks* of 32 for each lane of a vector. A block is 64 *planes*, each
// one vector with a bit for every target: set when the target leaves that diagonal free. The
// targets that fit a probe are then the AND of the planes of its diagonals. Probes have most of
// those ANDs in common, so a *recipe* computes the common ones once a block, as further planes, and
// each probe is left as the AND of a few *parts*.
#pragma once

#include <array>
#include <span>

#include "kernels/bits.hpp"

namespace nqueens::kernels {

inline constexpr std::size_t kMaxLanes = 16;
inline constexpr std::size_t kTargetsPerLane = 32;

/// A block has the planes of 32 diagonals, then those of 32 antidiagonals.
inline constexpr std::size_t kBlockPlanes = 64;
inline constexpr std::size_t kFirstAntidiagonalPlane = 32;

// A recipe's planes are two constants, then a plane for each square, then one for each step.
inline constexpr std::size_t kNoTargetPlane = 0;
inline constexpr std::size_t kEveryTargetPlane = 1;
inline constexpr std::size_t kFirstSquarePlane = 2;
inline constexpr std::size_t kMaxPlanes = 4096;

/// A plane's number times the lanes of a vector: its place in an array of 32-bit words.
using PlaneOffset = u16;
static_assert(kMaxPlanes * kMaxLanes <= 65536);

/// Fills the spare places of a block: it claims every diagonal, so it fits no probe.
inline constexpr u32 kFiller = ~u32{0};

/// Target placements, as parallel arrays with room for a whole block past the end.
struct Targets {
  u32* diagonals = nullptr;
  u32* antidiagonals = nullptr;
  u32* tags = nullptr;  ///< Carried along for the caller.
  std::size_t size = 0;
};

/// A row of the probes. Its column c has diagonal c + `diagonal` and likewise for the antidiagonal.
struct ProbeRow {
  u32 open = 0;
  int diagonal = 0;
  int antidiagonal = 0;

  bool operator==(const ProbeRow&) const = default;
};

/// The AND of two earlier planes.
struct Step {
  PlaneOffset left;
  PlaneOffset right;
};

struct Probes {
  std::span<const ProbeRow> rows;
  std::size_t width = 0;  ///< Squares in a row.
  std::span<const Step> steps;
  const PlaneOffset* parts = nullptr;  ///< `parts_each` for every probe.
  int parts_each = 0;
};

/// Consecutive probes whose matches all go to one row of a table. They are tallied seven or three
/// at a time, and are few enough that a byte holds their matches with eight targets.
struct Run {
  static constexpr u32 kMaxProbes = 255 / 8;

  u32 first_part;
  u16 sevens;
  u16 threes;
  u32 row_start;
};

/// A table cell stops at this value, which therefore means "this many or more".
inline constexpr u16 kSaturated = 0xffff;

/// For the tally a block is two *strips*, its even bytes and its odd ones. A byte holds up to eight
/// targets of one table column, and a strip covers `2 * lanes` neighbouring columns. This is where
/// in the block a strip's column has its first target. The others follow, `lanes` apart.
constexpr std::size_t tally_position(std::size_t lanes, std::size_t strip, std::size_t column) {
  const std::size_t byte = 2 * column + strip;
  return byte % 4 * 8 * lanes + byte / 4;
}

/// The first table column of each of a block's strips.
using StripColumns = std::array<u32, 2>;

/// The match of a target and probe p is worth `values[the target's tag + probe_tags[p]]`. A
/// probe's tag is under 2^28.
struct MatchValues {
  const u32* values = nullptr;
  std::span<const u32> probe_tags;
};

}  // namespace nqueens::kernels
