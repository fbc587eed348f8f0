// A count that is ready to run: its puzzle, its method and its plan.
#pragma once

#include <memory>

#include "engine/core/board/puzzle.hpp"
#include "engine/core/plan/plan.hpp"
#include "engine/core/run/session.hpp"

namespace nqueens {

struct Job {
  Puzzle asked;
  Puzzle puzzle;  ///< With the numbers of pieces and pawns settled.
  CountMethod method;
  bool unique;
  std::unique_ptr<Plan> plan;
};

/// Settles the puzzle, which may be a search of its own, and plans its count.
Job make_job(const Puzzle& asked, CountMethod method, bool unique, Session& session);

u64 memory_needed(const Plan& plan, int threads);

/// Refuses a plan that needs more than the machine has, or than `limit`.
void check_memory(const Plan& plan, int threads, std::optional<u64> limit);

}  // namespace nqueens
