// Times a piece of a batch, for estimates. The piece has a random share of each axis and one of the
// steps, and the model of cost says how much more the whole batch is.
#pragma once

#include <random>

#include "engine/methods/split/counter/counter.hpp"
#include "engine/methods/split/split_plan.hpp"

namespace nqueens::split {

/// About one in `stride` of the layer's sets on each axis. Every set has that chance to be in it.
Layer thinned(const Layer& layer, u32 stride, std::mt19937_64& random);

/// Runs the batch on `counter` if it is brief, and otherwise a piece of it.
Sample sample_of(const SplitPlan& plan, const Batch& batch, Counter& counter,
                 const kernels::Joins& joins, const Poll& poll, std::mt19937_64& random);

}  // namespace nqueens::split
