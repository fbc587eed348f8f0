// The plain version of every plan: the same tasks and sums, with none of the kernels' code. Checks
// use it to catch a fault that every instruction set has.
#pragma once

#include "engine/plan/plan.hpp"

namespace nqueens {

/// Their `count` is ordinary backtracking. They have no joins, so a plan that needs those must give
/// a plain worker instead.
const kernels::Kernels& plain_kernels();

inline bool is_plain(const kernels::Kernels& kernels) { return &kernels == &plain_kernels(); }

}  // namespace nqueens
