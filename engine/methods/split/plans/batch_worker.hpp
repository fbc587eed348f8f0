// Times a piece of a batch, for estimates. The piece has a random share of each axis and one of the
// steps, and the model of cost says how much more the whole batch is.
#pragma once

#include <random>

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"

namespace nqueens::split {

/// Runs the batch on `counter` if it is brief, and otherwise a piece of it. The sample has no sum.
Sample sample_of(const SplitPlan& plan, const Batch& batch, Counter& counter,
                 const kernels::Joins& joins, const Poll& poll, std::mt19937_64& random);

}  // namespace nqueens::split
