// The tasks of plan cover/1, and the branches of cover/2. They are frozen: journals record sums by
// number, so different ones need a new plan name. How a task is then searched may change freely.
#pragma once

#include <vector>

#include "engine/methods/cover/frozen/cover.hpp"
#include "engine/plan/frozen/sliced_plan.hpp"

namespace nqueens {

inline constexpr Slicing kCoverSlicing{.short_nodes = 2e5};

/// Every solution that extends the state has exactly one of these cells, unless it is solved.
std::vector<u32> cover_branches(const Cover& cover, const CoverState& state);

/// Each task is a list of cells to place. Every solution extends exactly one of them.
std::vector<std::vector<u32>> cover_tasks(const Cover& cover, const Poll& poll);

}  // namespace nqueens
