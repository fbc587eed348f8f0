// Times batches for an estimate, also those that are far too long to count.
#pragma once

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"

namespace nqueens::split {

/// It refers to everything that it is given.
struct BatchTimer {
  const SplitPlan& plan;
  const kernels::Joins& joins;
  const Poll& poll;

  /// For a table, the squares that each batch is counted with.
  std::span<const Square> squares{};

  /// Times the batch if it is brief, and otherwise a piece of it, such as one step on a random
  /// share of each axis. The model of cost says how much more the whole is. The sample has no sum.
  Sample sample_of(const Batch& batch, Counter& counter, std::mt19937_64& random) const;
};

}  // namespace nqueens::split
