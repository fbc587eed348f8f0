// The order in which a frontier works its stacks of nodes, one stack for each depth.
#pragma once

#include "kernels/bits.hpp"

namespace nqueens::kernels {

/// A stack is worked once it holds half a batch, and gains at most a batch a step. The rest is room
/// for whole-vector stores, and keeps a node's words from falling into one cache set.
constexpr std::size_t stack_room(std::size_t batch) { return batch + batch / 2 + kMaxLanes; }

/// Works the deepest stack that is full enough to fill vectors, and flushes from the top when none
/// is. `Frontier` has `size(depth)`, and `step(depth)`, which takes up to `kBatchSize` nodes from
/// the top of a stack and feeds only the next depth.
template <class Frontier>
void drain(Frontier& frontier, int depths, const Poll& poll) {
  constexpr u32 kStepsPerPoll = 256;
  u32 steps = 0;
  for (int top = 0; top < depths; ++top) {
    for (int depth = top; depth >= top;) {
      if (frontier.size(depth) < (depth == top ? 1 : Frontier::kBatchSize / 2)) {
        --depth;
        continue;
      }
      frontier.step(depth);
      if (depth + 1 < depths) ++depth;
      if (++steps % kStepsPerPoll == 0) poll();
    }
  }
}

}  // namespace nqueens::kernels
