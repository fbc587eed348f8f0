// A count that is ready to run: its puzzle and the plan that counts it.
#pragma once

#include <memory>

#include "engine/methods/plans.hpp"

namespace nqueens {

struct Job {
  Puzzle asked;
  Puzzle puzzle;  ///< With the numbers of pieces and pawns settled.
  const Planner* planner;
  bool unique;
  std::unique_ptr<Plan> plan;
};

/// The planner that the options name, if they name one. Refuses one that is not of their method.
const Planner* planner_asked(const CountOptions& options);

/// Settles the puzzle, which may be a search of its own, and plans its count. Of the options, it
/// reads `method`, `plan` and `unique`.
Job make_job(const Puzzle& asked, const CountOptions& options, Session& session);

}  // namespace nqueens
