#include "engine/core/job/job.hpp"

#include "engine/core/fail.hpp"
#include "engine/methods/method.hpp"

namespace nqueens {

const Planner* planner_asked(const CountOptions& options) {
  if (options.plan.empty()) return nullptr;
  const Planner& planner = planner_named(options.plan);
  if (options.method != CountMethod::kAuto && options.method != planner.method) {
    refuse("plan {} belongs to method {}, not {}", planner.name, to_string(planner.method),
           to_string(options.method));
  }
  return &planner;
}

Job make_job(const Puzzle& asked, const CountOptions& options, Session& session) {
  // All that can be refused without the search is refused before it.
  const Planner* planner = planner_asked(options);
  if (asked.is_settled()) check_countable(asked, options.method);
  group_for(asked, options.unique);

  Puzzle puzzle = settled_for_planning(asked, session);
  if (planner == nullptr) {
    const bool is_auto = options.method == CountMethod::kAuto;
    planner = &default_planner(puzzle, is_auto ? fastest_method(puzzle) : options.method);
  }
  auto plan = make_plan(puzzle, *planner, options.unique, session);
  if (const auto obstacle = puzzle.obstacle()) session.warn(*obstacle);
  return {asked, std::move(puzzle), planner, options.unique, std::move(plan)};
}

}  // namespace nqueens
