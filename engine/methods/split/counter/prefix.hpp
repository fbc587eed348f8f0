// The dense join takes a probe in two pieces. Its prefix is its queens on the first rows, and its
// suffix is those on the last two to four.
//
// Each queen of a prefix attacks about two targets in three. So the targets are narrowed to those
// that fit a prefix once, and only what is left meets the probes that start with it.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/methods/split/counter/quarter.hpp"

namespace nqueens::split {

struct Prefix {
  u64 mask = 0;     ///< Its diagonals.
  u32 columns = 0;  ///< Its set of columns.

  /// How many first queens it has in common with the prefix before it.
  u8 shared = 0;

  std::array<u8, kMaxHalfWidth> column_of{};  ///< By row.

  /// The same row, with only the squares that a further queen could take.
  [[nodiscard]] QuarterRow leaves(QuarterRow row) const {
    row.open = row.safe_from(mask) & ~columns;
    return row;
  }
};

/// Calls `use` with every placement on these rows, in order, at most `most` at a time. The first of
/// each call shares nothing. `use` is told whether it has them all.
void for_each_chunk_of_prefixes(
    std::span<const QuarterRow> rows, std::size_t most,
    const std::function<void(std::span<const Prefix>, bool is_whole)>& use);

/// Narrows targets by one prefix after another. It keeps what is left after each queen, so that
/// only the queens that a prefix does not share cost anything.
class Narrower {
 public:
  explicit Narrower(const kernels::Joins& joins) : joins_(joins) {}

  /// Unless `prefix` shares nothing, the call before had the same targets and the prefix before it.
  kernels::Granules fitting(const kernels::Granules& targets, std::span<const QuarterRow> rows,
                            const Prefix& prefix);

 private:
  struct Left {
    Scratch<u64> masks;
    Scratch<kernels::Slot> slots;
    kernels::Granules granules;
  };

  const kernels::Joins& joins_;
  std::array<Left, kMaxHalfWidth> after_row_;
};

}  // namespace nqueens::split
