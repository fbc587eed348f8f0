// The tasks of plan cover/1. They are frozen: journals record their sums by number, so a different
// list of tasks needs a new plan name. How a task is then searched may change freely.
#pragma once

#include <vector>

#include "engine/methods/search/cover.hpp"

namespace nqueens {

/// Each task is a list of cells to place. Every solution extends exactly one of them.
std::vector<std::vector<u32>> cover_tasks(const Cover& cover, const Poll& poll);

}  // namespace nqueens
