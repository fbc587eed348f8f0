// A count that is ready to run: its puzzle, its question and the plan that answers it.
#pragma once

#include <memory>

#include "engine/planner/question.hpp"
#include "engine/planner/table.hpp"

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

/// Likewise where `puzzle` is already the settled form of `asked`.
Job plan_job(const Puzzle& asked, const Puzzle& puzzle, const CountOptions& options,
             Session& session);

/// The sliced version of the job's planner, if it has one and there is anything to count.
const Planner* sliced_planner(const Job& job);

/// Gives the job the sliced version of its plan, if that would have shorter units.
void shorten_units(Job& job, Session& session);

/// As in CountResult.
struct Answer {
  Count count = 0;
  CountTable counts{};
};

/// From the answers of the entries of the job's plan.
Answer answer_of(const Job& job, const std::vector<Count>& entries);

/// The answers of one count's entries, and the method or plan that gave them.
struct Testimony {
  std::string_view source;
  std::vector<Count> entries;
};

/// Fails the check, which the message calls `what`, if the two differ.
void check_agreement(std::string_view what, const Testimony& first, const Testimony& second);

}  // namespace nqueens
