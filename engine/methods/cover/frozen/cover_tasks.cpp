// Nothing here is a heuristic to tune: every constant and every tie decides what a unit of cover/1
// or cover/2 is. So does the order in which Cover numbers its cells, rows and columns.
#include "engine/methods/cover/frozen/cover_tasks.hpp"

#include <deque>

namespace nqueens {
namespace {

/// The first unfilled row or column with the fewest open cells. The search happens to choose alike,
/// but it has a rule of its own, so that it can be changed.
u32 line_to_branch_on(const Cover& cover, const CoverState& state) {
  u32 best = 0;
  for (u32 line = 1; line < 2 * cover.missing(); ++line) {
    if (state.choices_in(line) < state.choices_in(best)) best = line;
  }
  return best;
}

}  // namespace

std::vector<u32> cover_branches(const Cover& cover, const CoverState& state) {
  return state.is_solved() ? std::vector<u32>() : state.open_cells(line_to_branch_on(cover, state));
}

// The tasks are the nodes of the search tree, breadth first, until there are enough for many
// threads.
std::vector<std::vector<u32>> cover_tasks(const Cover& cover, const Poll& poll) {
  constexpr std::size_t kEnoughTasks = 4096;
  constexpr std::size_t kMostSteps = 4 * kEnoughTasks;
  CoverState state(cover);
  std::vector<std::vector<u32>> tasks;
  std::deque<std::vector<u32>> waiting{{}};
  for (std::size_t steps = 0;
       !waiting.empty() && tasks.size() + waiting.size() < kEnoughTasks && steps < kMostSteps;
       ++steps) {
    poll();
    state.move_to(waiting.front());
    waiting.pop_front();
    if (state.is_solved()) {
      tasks.push_back(state.path());
      continue;
    }
    for (const u32 cell : cover_branches(cover, state)) {
      waiting.push_back(state.path());
      waiting.back().push_back(cell);
    }
  }
  tasks.insert(tasks.end(), waiting.begin(), waiting.end());
  return tasks;
}

}  // namespace nqueens
