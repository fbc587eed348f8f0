// Textbook recursive backtracking on three masks: all branches and integer units, the same code on
// every CPU. The benchmark's `scalar` score is its speed, so a change calls for a new workload.
#pragma once

#include "kernels/frontier/frontier.hpp"

namespace nqueens::kernels {

struct Walked {
  u64 nodes = 0;  ///< Below the root.
  u64 solutions = 0;

  bool operator==(const Walked&) const = default;
};

Walked backtrack(int n, PlainNode root);

}  // namespace nqueens::kernels
