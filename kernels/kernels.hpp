// The hot loops, compiled once for each instruction set and chosen at run time.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernels/bits.hpp"
#include "kernels/frontier/frontier.hpp"
#include "kernels/join/join.hpp"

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

  Joins joins;
};

/// The instruction sets that this CPU runs, fastest first. The last is always "scalar".
std::vector<Kernels> detect();

/// The same, detected only once.
std::span<const Kernels> supported();

}  // namespace nqueens::kernels
