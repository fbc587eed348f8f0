// The hot loops, compiled once for each instruction set and chosen at run time.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernels/bits.hpp"
#include "kernels/frontier.hpp"
#include "kernels/join.hpp"

namespace nqueens::kernels {

/// One instruction set's kernels. `scratch` is any array that the calling thread owns.
struct Kernels {
  std::string_view isa;
  std::size_t lanes;  ///< 32-bit lanes in a vector.

  /// The ways to fill `rows`. Each is found by a step of its own, so 64 bits cannot wrap.
  u64 (*count)(const OpenRows& rows, Scratch<u32>& scratch, const Poll& poll);

  /// Appends those ways, in no particular order. There are at most kMaxListedRows rows.
  void (*list)(const OpenRows& rows, Scratch<u32>& scratch, const Poll& poll,
               std::vector<u64>& solutions);

  /// Visits every node below `root` on an open board of width `n`, with no pruning.
  NodesByDepth (*walk)(int n, PlainNode root, Scratch<u32>& scratch, const Poll& poll);

  /// Copies the targets that have neither the one diagonal nor the one antidiagonal.
  void (*filter)(const Targets& from, u32 diagonal, u32 antidiagonal, Targets& to);

  /// Turns one block's worth of masks into its kBlockPlanes planes.
  void (*slice)(const u32* diagonals, const u32* antidiagonals, u32* block);

  /// For each run, adds its matches with each column of the block to `table[row_start + column]`.
  /// `planes` has room for kMaxPlanes, here and in `sieve`.
  void (*tally)(const u32* block, StripColumns columns, const Probes& probes,
                std::span<const Run> runs, u32* planes, u16* table);

  /// The total worth of the block's matches, where they are rare enough to visit one by one.
  u64 (*sieve)(const u32* block, const u32* target_tags, const Probes& probes,
               const MatchValues& matches, u32* planes);

  /// The largest cell of a table.
  u16 (*largest)(std::span<const u16> cells);

  /// The sum of a[i][j] * b[j][i]. Both sizes are multiples of 8.
  u64 (*dot_transposed)(const u16* a, std::size_t a_rows, const u16* b, std::size_t b_rows);

  /// values[i] = cells[i] * weights[i], for one row.
  void (*weigh)(std::span<const u16> cells, const u32* weights, u32* values);
};

/// The instruction sets that this CPU runs, fastest first. The last is always "scalar".
std::span<const Kernels> supported();

}  // namespace nqueens::kernels
