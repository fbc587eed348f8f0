// A search that visits its solutions, in tasks. It is made for one settled puzzle with no obstacle.
#pragma once

#include <functional>
#include <vector>

#include "kernels/bits.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

/// Takes a solution's pieces and pawns, both sorted. Returns whether to go on.
using Visit =
    std::function<bool(const std::vector<Square>& pieces, const std::vector<Square>& pawns)>;

/// Visits one task's solutions in order, and returns false once `visit` has. One thread has it.
using TaskLister = std::function<bool(u64 task, const Visit& visit)>;

/// All solutions, in tasks. Tasks in order give the solutions in lexicographic order.
struct Listing {
  u64 tasks = 0;
  std::function<TaskLister(const Poll&)> make_lister;
  bool has_hard_first_tasks = false;  ///< A search for any one solution then starts elsewhere.
};

}  // namespace nqueens
