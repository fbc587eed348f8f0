// A count that is ready to run: its puzzle, its question and the plan that answers it.
#pragma once

#include <memory>

#include "engine/core/job/question.hpp"
#include "engine/methods/plans.hpp"

namespace nqueens {

struct Job {
  Puzzle asked;
  Puzzle puzzle;  ///< With the numbers of pieces and pawns settled.
  const Planner* planner;
  Question question;
  std::unique_ptr<Plan> plan;
};

/// The planner that the options name, if any. Refuses one that is not of their method.
const Planner* planner_asked(const CountOptions& options);

/// The method's default for a settled puzzle.
const Planner& planner_for(const Puzzle& puzzle, const Question& question, CountMethod method);

/// The puzzle is settled. A table gets a plan with an entry for each count that it needs.
std::unique_ptr<Plan> plan_for(const Puzzle& puzzle, const Question& question,
                               const Planner& planner, Session& session);

/// Settles the puzzle, which may be a search of its own, and plans its count. Of the options, it
/// reads `method`, `plan`, whether there is a journal, and those of the question.
Job make_job(const Puzzle& asked, const CountOptions& options, Session& session);

/// As in CountResult.
struct Answer {
  Count count = 0;
  CountTable counts{};
};

/// From the answers of the entries of the job's plan.
Answer answer_of(const Job& job, const std::vector<Count>& entries);

}  // namespace nqueens
