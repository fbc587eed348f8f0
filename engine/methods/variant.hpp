// What each general solver offers. A solver is made for one settled puzzle with no obstacle.
#pragma once

#include <functional>
#include <memory>

#include "engine/board/puzzle.hpp"
#include "engine/plan/plan.hpp"
#include "engine/run/memory.hpp"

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

/// Any number of any piece: independent sets of the attack graph. All keep the solutions
/// that `symmetry`, which must be one of the puzzle's own, leaves unchanged.
std::unique_ptr<Plan> graph_plan(const Puzzle& puzzle, Symmetry symmetry,
                                 const MemoryBudget& memory);
std::unique_ptr<Plan> sliced_graph_plan(const Puzzle& puzzle, Symmetry symmetry,
                                        const MemoryBudget& memory, const Poll& poll);
Listing graph_listing(const Puzzle& puzzle, Symmetry symmetry, const MemoryBudget& memory);

/// No more pieces than this can fit.
int graph_bound(const Puzzle& puzzle);

/// Queens and pawns. With `unique`, the plan counts classes.
std::unique_ptr<Plan> pawn_plan(const Puzzle& puzzle, bool unique);
std::unique_ptr<Plan> sliced_pawn_plan(const Puzzle& puzzle, bool unique, const Poll& poll);
Listing pawn_listing(const Puzzle& puzzle);

/// Dominating sets, in no order. The puzzle's number of queens is the least that has any.
Listing domination_listing(const Puzzle& puzzle);
std::unique_ptr<Plan> sliced_domination_plan(const Puzzle& puzzle, bool unique, const Poll& poll);

/// Counts by visiting each solution. With more than the identity in `group`, it counts classes.
std::unique_ptr<Plan> visiting_plan(std::string name, Listing listing, std::vector<Symmetry> group,
                                    int n);

}  // namespace nqueens
